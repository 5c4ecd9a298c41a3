import type { Document } from '../../formats/document.ts';
import type { Framebuffer } from '../../render/framebuffer.ts';
import type { Cells, Size } from '../../terminal/cells.ts';
import type { Drift } from '../../terminal/encoding/row-shifter.ts';
import type { MatchOptions } from '../../world/rules/match.ts';
import type { Action, Actions } from '../input/actions.ts';

export interface Controls {
  readonly bindings: ReadonlyMap<string, Action>;
  /** The letters that go by their place on the keyboard, whatever its layout. The rest go by their label. */
  readonly placed: string;
  /** A letter that quits, on a screen where a slip of the finger loses nothing. */
  readonly quitKey?: string;
  /** Lines of the help box: keys, and what they do. */
  readonly help: readonly (readonly [string, string])[];
}

/** What scripts and tests can ask about, by name. */
export type State = Readonly<Record<string, number | string | readonly number[]>>;

/** What each kind of value in a state is. An `angle` is in degrees, and wraps round. */
interface StateValues {
  word: string;
  number: number;
  angle: number;
  pair: readonly [number, number];
  'three-angles': readonly [number, number, number];
}

/** Gives each value's kind, or else the words that it can be. */
export type StateShape = Readonly<Record<string, keyof StateValues | readonly string[]>>;

type ValueOf<Kind> = Kind extends readonly string[] ? Kind[number] : StateValues[Kind & keyof StateValues];

/** The state that has exactly this shape. */
export type StateOf<Shape extends StateShape> = { readonly [Name in keyof Shape]: ValueOf<Shape[Name]> };

/** What a kind of screen understands, which a script can be checked against before it runs. */
export interface Vocabulary {
  readonly actions: ReadonlySet<Action>;
  readonly state: StateShape;
}

/** The line of keys that a game opens with, made to fit. */
export type Hint = (columns: number, isArmed: boolean) => string;

/** One person's view of a model. */
export interface Screen {
  readonly controls: Controls;
  /** Whether drawing now could give anything new. */
  readonly isStale: boolean;
  /** Takes the input for the tick that is about to run. */
  act(actions: Actions): void;
  /** The mouse moved this many cells with a button down. */
  drag(columns: number, rows: number, size: Size): void;
  wheel(steps: number): void;
  /** Fills the framebuffer's picture. A bare one has the scene alone. */
  draw(framebuffer: Framebuffer, isBare: boolean): void;
  /** How the picture last drawn moved from the one before, if sideways. */
  readonly drift?: Drift | undefined;
  writeText(cells: Cells): void;
  state(): State;
  leave(): void;
  /** Whether there is something to lose by quitting, so that Esc and P open the menu. */
  readonly isGame?: boolean;
  /** How long the terminal takes to answer, in milliseconds. */
  setRoundTrip?(milliseconds: number): void;
  /** One line for a level's author: the position, the angle and the cell in the sights. */
  whereabouts?(): string;
  setHint?(hint: Hint): void;
  /** Degrees across. */
  setFov?(fov: number): void;
}

/** A document brought to life: the part that everyone who is looking at it shares. */
export interface Model {
  join(name: string): Screen;
  step(): void;
  /** Takes a new version of its document, of the same kind, and keeps everyone's place. */
  reload?(document: Document): void;
}

export interface ModelOptions {
  /** Degrees across. */
  readonly fov?: number | undefined;
  readonly match?: MatchOptions | undefined;
}

export const FOV_RANGE = [30, 140] as const;

/** Takes each action's keys, with blanks between them. */
export function bind(keys: Partial<Record<Action, string>>): Map<string, Action> {
  const all = Object.entries({ help: '?', ...keys });
  return new Map(all.flatMap(([action, list]) => list.split(' ').map((key) => [key, action as Action])));
}

/** A screen's actions are those that it has keys for. */
export function vocabulary({ bindings }: Controls, state: StateShape): Vocabulary {
  return { actions: new Set(bindings.values()), state };
}
