import { clamp } from '../../math/scalar.ts';
import { wrapDegrees } from '../../math/trig.ts';
import type { Level } from '../map/level.ts';
import { Playback } from '../map/material.ts';

export const FULL_HEALTH = 100;
const STEEPEST_PITCH = 30;

/** What a player wants to do in one tick. The axes run from -1 to 1. */
export interface Intent {
  readonly walk: number;
  readonly strafe: number;
  readonly turn: number;
  readonly look: number;
  readonly use: boolean;
  readonly fire: boolean;
}

export const NO_INTENT: Intent = { walk: 0, strafe: 0, turn: 0, look: 0, use: false, fire: false };

export class Player {
  intent: Intent = NO_INTENT;
  x = 0;
  y = 0;
  angle = 0;
  /** Degrees above the horizon. */
  pitch = 0;
  health = FULL_HEALTH;
  score = 0;
  kills = 0;
  deaths = 0;
  /** Cells walked, which swings the weapon. */
  walked = 0;
  hurtTick = -Infinity;
  firedTick = -Infinity;
  weapon: Playback | undefined;
  /** How others see this player, in a shared world. */
  avatar: Playback | undefined;
  notice = '';
  noticeTick = -Infinity;

  constructor(readonly name: string) {}

  get isAlive(): boolean {
    return this.health > 0;
  }

  spawn(level: Level): void {
    this.x = level.start.x;
    this.y = level.start.y;
    this.angle = level.start.angle;
    this.pitch = 0;
    this.health = FULL_HEALTH;
    this.hurtTick = this.firedTick = -Infinity;
    this.weapon = level.weapons[0] && new Playback(level.weapons[0].material);
  }

  aim(turn: number, look: number): void {
    this.angle = wrapDegrees(this.angle + turn);
    this.pitch = clamp(this.pitch + look, -STEEPEST_PITCH, STEEPEST_PITCH);
  }

  tell(notice: string, tick: number): void {
    this.notice = notice;
    this.noticeTick = tick;
  }
}
