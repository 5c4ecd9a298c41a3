import type { Client } from '../../app/client.ts';
import { writePng } from '../../formats/images/png.ts';
import { blueOf, greenOf, redOf } from '../../image/color.ts';
import type { Driver } from './driver.ts';
import type { Place } from './map.ts';
import type { Actions, Condition, Duration, OpenOptions, Picture, State, Waypoint } from './types.ts';

type Where = [x: number, y: number] | [place: Place];

const formatWhere = (where: Where): unknown[] =>
  typeof where[0] === 'object' ? [where[0].x, where[0].y] : where;

/**
 * What one player can do. Each method takes what the script's step of the same name takes. A mistake in an
 * argument throws a RangeError, and a step that cannot be done a StepError.
 */
export class Moves {
  constructor(protected readonly driver: Driver) {}

  /** Holds actions such as "forward" or "forward+turn-left". */
  hold<Text extends string>(actions: Actions<Text>, duration: Duration): this {
    return this.step('hold', actions, duration);
  }

  holdUntil<Text extends string>(actions: Actions<Text>, condition: Condition, timeout?: Duration): this {
    this.driver.holdUntil(actions, condition, timeout);
    return this;
  }

  press<Text extends string>(actions: Actions<Text>): this {
    return this.step('press', actions);
  }

  wait(duration: Duration): this {
    return this.step('wait', duration);
  }

  /** The timeout is a minute if left out. */
  waitUntil(condition: Condition, timeout?: Duration): this {
    this.driver.holdUntil(undefined, condition, timeout);
    return this;
  }

  walkTo(...where: Where): this {
    return this.step('walk-to', ...formatWhere(where));
  }

  fightTo(...where: Where): this {
    return this.step('fight-to', ...formatWhere(where));
  }

  turnTo(...target: [angle: number] | Where): this {
    return this.step('turn-to', ...formatWhere(target as Where));
  }

  /** Flies the free camera along one smooth path. */
  flyTo(...waypoints: readonly Waypoint[]): this {
    this.driver.fly(waypoints);
    return this;
  }

  land(): this {
    return this.step('land');
  }

  drag(columns: number, rows: number): this {
    return this.step('drag', columns, rows);
  }

  wheel(steps: number): this {
    return this.step('wheel', steps);
  }

  /** Feeds raw terminal bytes through the input decoder. They act from the next tick on. */
  input(bytes: string | Uint8Array): this {
    this.driver.move({ kind: 'input', bytes: Buffer.from(bytes) });
    return this;
  }

  protected step(keyword: Parameters<Driver['step']>[0], ...values: unknown[]): this {
    this.driver.step(keyword, values);
    return this;
  }
}

/** One player's moves, state and screen. */
export class Player extends Moves {
  /** The same moves, which return at once, and are made while time passes for others. */
  get meanwhile(): Moves {
    return new Moves(this.driver.meanwhile());
  }

  get state(): State {
    return this.client.screen.state() as State;
  }

  /** Throws a StepError unless the condition holds. */
  expect(condition: Condition): this {
    this.driver.expect(condition);
    return this;
  }

  /** Goes to a level of the scene's chain, counted from 1. Everyone keeps what they carry. */
  skipTo(level: number, { start }: Pick<OpenOptions, 'start'> = {}): this {
    this.step('skip-to', level);
    return start ? this.step('start', ...start) : this;
  }

  resize(columns: number, rows: number): this {
    return this.step('resize', `${columns}x${rows}`);
  }

  /** `Game.player` brings them back, to their place and score. */
  leave(): void {
    this.step('leave');
  }

  /** The text on the screen, a line for each row. */
  text(): string {
    return this.client.compose().lines().join('\n');
  }

  /** The picture without its text: a pixel for each column, and two for each row. */
  pixels(): Picture {
    const picture = this.client.picture();
    return { width: picture.width, height: picture.height, data: picture.toRgba() };
  }

  pixel(x: number, y: number): [red: number, green: number, blue: number] {
    const picture = this.client.picture();
    const color = x >= 0 && x < picture.width ? picture.at(x, y) : undefined;
    if (color === undefined) {
      throw new RangeError(`no pixel ${x},${y} in a picture of ${picture.width}x${picture.height}`);
    }
    return [redOf(color), greenOf(color), blueOf(color)];
  }

  png(): Uint8Array {
    return writePng(this.client.picture());
  }

  private get client(): Client {
    return this.driver.client;
  }
}
