// The library's types. They come from the tables that scripts are checked against, so the two cannot drift apart.

import type { Action } from '../../app/input/actions.ts';
import type { GameState } from '../../app/screens/game/game-state.ts';
import type { StateOf } from '../../app/screens/screen.ts';
import type { HEIGHT_MAP_STATE } from '../../app/screens/viewers/height-map-screen.ts';
import type { IMAGE_STATE } from '../../app/screens/viewers/image-screen.ts';
import type { Loadout } from '../../world/actors/inventory.ts';
import type { Skill } from '../../world/bot/bot.ts';
import type { Difficulty, Mode } from '../../world/rules/rules.ts';

export type { Action, Difficulty, GameState, Loadout, Mode, Skill };
export type HeightMapState = StateOf<typeof HEIGHT_MAP_STATE>;
export type ImageState = StateOf<typeof IMAGE_STATE>;
/** A file's kind is known only once it is open, so this has every kind's names. Only its own have values. */
export type State = WithPlainArrays<GameState & HeightMapState & ImageState>;

/** `state.position as number[]` would not compile for a read-only array. */
type WithPlainArrays<Values> = {
  readonly [Name in keyof Values]: Values[Name] extends readonly [...infer Items] ? Items : Values[Name];
};

/** Ticks, of which there are 60 a second, or a time such as "1.5s". */
export type Duration = number | string;

type Plain<Text extends string> = Text extends ` ${infer Rest}` | `${infer Rest} `
  ? Plain<Rest>
  : Text extends `${infer Start}_${infer End}`
    ? Plain<`${Start}-${End}`>
    : Lowercase<Text>;

type IsActions<Text extends string> = Text extends `${infer First}+${infer Rest}`
  ? IsActions<First> | IsActions<Rest>
  : Text extends `${infer Name}:${string}`
    ? IsActions<Name>
    : string extends Text
      ? true
      : Plain<Text> extends Action
        ? true
        : false;

/** Such as "forward" or "forward+turn-left:50%". A literal is checked when it is compiled, any other string when it runs. */
export type Actions<Text extends string> = false extends IsActions<Text> ? Action : Text;

/** As after `expect` in a script, such as "health > 50", or else a test of the state. */
export type Condition = `${keyof State | 'door' | 'text' | 'no-text'}${string}` | ((state: State) => boolean);

export interface OpenOptions {
  /** The window, in cells. 80 by 24 if left out. */
  readonly columns?: number;
  readonly rows?: number;
  readonly seed?: number;
  /** Degrees across. */
  readonly fov?: number;
  readonly start?: readonly [x: number, y: number, angle: number];
  readonly enemies?: 'asleep' | 'awake';
  readonly difficulty?: Difficulty;
  /** Counted from 1. */
  readonly level?: number;
  readonly loadout?: Partial<Loadout>;
  readonly mode?: Mode;
  readonly bots?: number;
  readonly skill?: Skill;
  readonly fragLimit?: number;
  readonly timeLimit?: Duration;
}

export interface Waypoint {
  readonly x: number;
  readonly y: number;
  readonly height?: number;
  readonly angle?: number;
  readonly pitch?: number;
  /** The time from the waypoint before. 0 is a cut. */
  readonly in?: Duration;
}

export interface Picture {
  readonly width: number;
  readonly height: number;
  /** Red, green, blue and alpha for each pixel, top row first. */
  readonly data: Uint8Array;
}
