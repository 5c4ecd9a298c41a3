import assert from 'node:assert/strict';
import { NO_INTENT } from '../../src/world/actors/intent.ts';
import { Pilot } from '../../src/world/bot/pilot.ts';
import { Match } from '../../src/world/rules/match.ts';
import { KEYS, sceneDocument } from '../support/files.ts';

const CAST =
  'material red 255,0,0\nmaterial blue 0,0,255\nmaterial air 0,0,99 sky\nweapon red damage 10 reload 20\n';

export const near = (actual, expected, tolerance = 1e-4) =>
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not ${expected}`);

/** A grid may have " / " between its rows. */
export const levelOf = (declarations, grid, others) =>
  sceneDocument(`${KEYS}${CAST}${declarations}\n${grid.replaceAll(' / ', '\n')}`, others).levels[0];

/** One cell wide, from north to south. */
export const corridor = (cells) => ['111', ...cells.split('').map((cell) => `1${cell}1`), '111'].join('\n');

/** A match with one player in it, and short ways to drive it. */
export class Run {
  constructor(declarations, grid, options = {}, others = {}) {
    this.match = new Match(levelOf(declarations, grid, others), options);
    this.player = this.match.join('ann');
  }

  get world() {
    return this.match.world;
  }

  get enemy() {
    return this.world.enemies[0];
  }

  hold(intent, ticks = 1, player = this.player) {
    player.intent = { ...NO_INTENT, ...intent };
    for (let tick = 0; tick < ticks; tick++) this.match.step();
    player.intent = NO_INTENT;
    return this;
  }

  wait(ticks) {
    return this.hold({}, ticks);
  }

  /** Returns why it failed, if it did. */
  walkTo(x, y, player = this.player) {
    const pilot = new Pilot(this.world, player, { x, y });
    for (let ticks = 0; ticks < 20_000; ticks++) {
      const intent = pilot.steer();
      if (pilot.outcome) return pilot.outcome.failure;
      this.hold(intent, 1, player);
    }
    return 'it never ended';
  }
}
