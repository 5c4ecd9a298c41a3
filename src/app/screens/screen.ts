import type { Framebuffer } from '../../render/framebuffer.ts';
import type { Cells, Size } from '../../terminal/cells.ts';
import type { Drift } from '../../terminal/encoding/row-shifter.ts';
import type { Action, Actions } from '../input/actions.ts';

export interface Controls {
  readonly bindings: ReadonlyMap<string, Action>;
  /** Lines of the help box: keys, and what they do. */
  readonly help: readonly (readonly [string, string])[];
}

/** What scripts and tests can ask about, by name. */
export type State = Readonly<Record<string, number | string | readonly number[]>>;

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
}

/** A document brought to life: the part that everyone who is looking at it shares. */
export interface Model {
  join(name: string): Screen;
  step(): void;
}

export interface ModelOptions {
  readonly seed?: number | undefined;
  /** Degrees across. */
  readonly fov?: number | undefined;
  /** Whether several people play in it. */
  readonly isShared?: boolean;
}

export const FOV_RANGE = [30, 140] as const;

/** Takes each action's keys, with blanks between them. */
export function bind(keys: Partial<Record<Action, string>>): Map<string, Action> {
  const all = Object.entries({ help: '?', ...keys });
  return new Map(all.flatMap(([action, list]) => list.split(' ').map((key) => [key, action as Action])));
}
