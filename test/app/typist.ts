import { Client } from '../../src/app/client.ts';
import { Keyboard } from '../../src/app/input/keyboard.ts';
import { TypedKeys } from '../../src/app/input/typed-keys.ts';
import { GameModel } from '../../src/app/screens/game/game-model.ts';
import { DEFAULT_SETTINGS } from '../../src/app/settings.ts';
import { cosine, sine, wrapDegrees } from '../../src/math/trig.ts';
import { NO_INTENT } from '../../src/world/actors/intent.ts';
import { TURN_PER_TICK } from '../../src/world/behaviour/player-tick.ts';
import { Bot } from '../../src/world/bot/bot.ts';
import { TICK_MS } from '../../src/world/time.ts';

const KEYS = {
  fire: 'space',
  'turn-left': 'left',
  'turn-right': 'right',
  forward: 'w',
  back: 's',
  'strafe-left': 'a',
  'strafe-right': 'd',
};
/** X11's keyboard, whose delay is the longest in common use. */
const REPEAT = { delay: 660, gap: 40 };
/** About seven strokes a second for one finger, and a roll from one finger to the next. */
const TAP_MS = { sameKey: 140, otherKey: 50 };
/** Degrees off its heading that the typist puts up with. */
const HEADING_TOLERANCE = 6;
const axis = (actions, positive, negative) => ((actions[positive] ?? 0) - (actions[negative] ?? 0)) / 100;

/**
 * The bot, with fingers. It holds the keys for what the bot intends, and presses one again when it has gone
 * dead or slow, as a person does. Like a person, it allows for the keys that are still on their way.
 */
class Typist {
  /** Keys that are physically down, with when each went down. */
  down = new Map();
  pressedAt = new Map();
  lastPressAt = -Infinity;
  repeating = undefined;
  /** The turn that the bot has asked for and the keys have yet to give. */
  owedTurn = 0;
  /** The bot asks to use something for one tick, and takes it as done. Fingers need longer. */
  owesUse = false;
  coming = [];

  constructor({ screen }, { hasReleases, delayTicks, seed }, send) {
    Object.assign(this, { screen, hasReleases, delayTicks, send });
    this.bot = new Bot(screen.player, { seed });
    // What it has learnt to expect of its keys.
    this.habit = new Keyboard(screen.controls.bindings);
    this.habit.typed = new TypedKeys(DEFAULT_SETTINGS.repeatDelay);
    this.expected = {};
  }

  tick(now) {
    const { wanted, command } = this.wish();
    for (const key of this.down.keys()) {
      if (!wanted.some((action) => KEYS[action] === key)) this.lift(key, now);
    }
    const isSlow = (action) => !this.hasReleases && (this.expected[action] ?? 0) < 50;
    const due = wanted
      .filter((action) => !this.down.has(KEYS[action]) || isSlow(action))
      .map((action) => KEYS[action]);
    const rested = (key) => now - (this.pressedAt.get(key) ?? -Infinity);
    const [key] = [command ?? [], due]
      .flat()
      .filter((one) => rested(one) >= TAP_MS.sameKey)
      .sort((a, b) => rested(b) - rested(a) || 0);
    if (key && now - this.lastPressAt >= TAP_MS.otherKey) this.press(key, now);
    if (this.repeating && now >= this.repeating.at) {
      this.emit(this.repeating.key, 'repeat', now);
      this.repeating.at += REPEAT.gap;
    }
    this.expected = this.habit.poll(now);
    this.owedTurn -= axis(this.expected, 'turn-right', 'turn-left') * TURN_PER_TICK;
    if (this.coming.push(this.expected) > this.delayTicks) this.coming.shift();
  }

  /** Asks the bot what it would do from where the player will be. */
  wish() {
    const { player, match } = this.screen;
    const isFacing = Math.abs(this.owedTurn) < 4 * HEADING_TOLERANCE;
    if (this.owesUse && isFacing) return { wanted: [], command: 'e' };
    const { angle } = player;
    const turning = this.coming.reduce((sum, actions) => sum + axis(actions, 'turn-right', 'turn-left'), 0);
    player.angle = wrapDegrees(angle + turning * TURN_PER_TICK + this.owedTurn);
    const isWaiting = this.owesUse || this.coming.some(({ use }) => use);
    const intent = isWaiting ? NO_INTENT : this.bot.think(match.world);
    player.angle = angle;
    this.owedTurn += intent.turn * TURN_PER_TICK;
    const owed = this.owedTurn;
    const walk = intent.walk * cosine(owed) - intent.strafe * sine(owed);
    const strafe = intent.walk * sine(owed) + intent.strafe * cosine(owed);
    const pick = (value, least, positive, negative) =>
      Math.abs(value) < least ? [] : value > 0 ? positive : negative;
    const wanted = [
      intent.fire && Math.abs(owed) < 2 * HEADING_TOLERANCE ? 'fire' : [],
      pick(owed, HEADING_TOLERANCE, 'turn-right', 'turn-left'),
      pick(walk, 0.3, 'forward', 'back'),
      pick(strafe, 0.6, 'strafe-right', 'strafe-left'),
    ].flat();
    this.owesUse ||= intent.use;
    const stops =
      !wanted.includes('forward') &&
      !wanted.includes('back') &&
      { forward: 's', back: 'w' }[this.habit.typed.latched(this.lastPressAt)];
    return {
      wanted,
      command: (intent.weapon && String(intent.weapon)) || stops || undefined,
    };
  }

  press(key, now) {
    if (key === 'e') this.owesUse = false;
    this.lift(key, now);
    this.down.set(key, now);
    this.pressedAt.set(key, (this.lastPressAt = now));
    this.repeating = { key, at: now + REPEAT.delay };
    this.emit(key, 'press', now);
  }

  lift(key, now) {
    if (this.repeating?.key === key) this.repeating = undefined;
    if (this.down.delete(key) && this.hasReleases) this.emit(key, 'release', now);
  }

  emit(key, phase, now) {
    const event = { type: 'key', key, id: key, phase: this.hasReleases ? phase : 'typed' };
    this.habit.handle(event, now);
    this.send(event);
  }
}

/** Plays a level through a client's keyboard. The seconds count deaths, and are Infinity past the limit. */
export function typeThrough(level, { hasReleases, delay, seed, limitSeconds = 450 }) {
  const model = new GameModel([level], { match: { seed } });
  const client = new Client(model.join('player'), { columns: 80, rows: 24 });
  client.keyboard.typed = new TypedKeys(DEFAULT_SETTINGS.repeatDelay);
  const delayTicks = Math.ceil(delay / TICK_MS);
  const link = [];
  let tick = 0;
  const typist = new Typist(client, { hasReleases, delayTicks, seed }, (event) =>
    link.push({ event, due: tick + delayTicks }),
  );
  for (; tick < limitSeconds * 60 && !model.match.world.isFinished; tick++) {
    const now = tick * TICK_MS;
    typist.tick(now);
    while (link[0]?.due <= tick) client.handle(link.shift().event, now);
    client.beforeTick(now);
    model.step();
  }
  return {
    seconds: model.match.world.isFinished ? tick / 60 : Infinity,
    deaths: client.screen.player.deaths,
  };
}
