import { clamp } from '../../math/scalar.ts';
import { wrapDegrees } from '../../math/trig.ts';
import type { Weapon } from '../map/kinds.ts';
import { Playback } from '../map/material.ts';
import { EYE_HEIGHT } from '../physics/body.ts';
import { Actor } from './actor.ts';
import { type Intent, NO_INTENT } from './intent.ts';
import { EMPTY_LOADOUT, Inventory, type Loadout } from './inventory.ts';

export const FULL_HEALTH = 100;
export const FULL_ARMOR = 100;
export const STEEPEST_PITCH = 30;
/** Ticks that taking up a weapon takes. */
export const SWITCH_TICKS = 12;
/** The least gap between the camera and a ceiling. */
const HEADROOM = 0.05;

export class Player extends Actor {
  intent: Intent = NO_INTENT;
  angle = 0;
  /** Degrees above the horizon. */
  pitch = 0;
  /** How far the camera trails above the eye after a step, which smooths stairs. */
  stepLag = 0;
  armor = 0;
  inventory: Inventory = new Inventory([], [], EMPTY_LOADOUT);
  score = 0;
  kills = 0;
  deaths = 0;
  /** Opponents killed, less deaths by one's own hand. */
  frags = 0;
  /** Players on one team cannot hurt each other. */
  team = 0;
  color = 0;
  /** Cells walked, which swings the weapon. */
  walked = 0;
  /** The cell that the player was in at the end of their last tick. */
  cell = -1;
  firedTick = -Infinity;
  /** When a shot of theirs last wounded something. */
  hitTick = -Infinity;
  switchedTick = -Infinity;
  pickedUpTick = -Infinity;
  /** When the weapon can next fire. */
  readyTick = -Infinity;
  /** Until this tick, a player who has just spawned cannot be hurt. */
  safeUntilTick = -Infinity;
  /** Has taken the exit, and waits for the others. */
  hasExited = false;
  playback: Playback | undefined = undefined;
  /** The weapon in hand, as its bearer sees it. */
  weapon: Playback | undefined = undefined;
  notice = '';
  noticeTick = -Infinity;

  constructor(
    readonly name: string,
    readonly isBot = false,
  ) {
    super();
  }

  /** Alive, and still in the level. */
  get isPlaying(): boolean {
    return this.isAlive && !this.hasExited;
  }

  /** The height of the camera. */
  get viewZ(): number {
    return Math.min(this.z + EYE_HEIGHT + this.stepLag, this.ceilingZ - HEADROOM);
  }

  get loadout(): Loadout {
    const { inventory, armor, score, kills } = this;
    const weapons = inventory.weapons.map(({ name }) => name);
    return { weapons, ammo: Object.fromEntries(inventory.ammo), armor, score, kills };
  }

  aim(turn: number, look: number): void {
    this.angle = wrapDegrees(this.angle + turn);
    this.pitch = clamp(this.pitch + look, -STEEPEST_PITCH, STEEPEST_PITCH);
  }

  takeUp(weapon: Weapon | undefined, tick: number): void {
    if (weapon === undefined || weapon === this.inventory.weapon) return;
    this.inventory.weapon = weapon;
    this.weapon = new Playback(weapon.material, tick);
    this.switchedTick = tick;
    this.readyTick = Math.max(this.readyTick, tick + SWITCH_TICKS);
  }

  tell(notice: string, tick: number): void {
    this.notice = notice;
    this.noticeTick = tick;
  }
}
