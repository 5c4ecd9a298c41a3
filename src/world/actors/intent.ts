/** The whole of what a player does in one tick. Keys, the mouse, scripts and bots all come down to this. */
export interface Intent {
  /** The four axes run from -1 to 1, in whole percent, so that a recording holds them exactly. */
  readonly walk: number;
  readonly strafe: number;
  readonly turn: number;
  readonly look: number;
  /** Degrees by which the mouse turned the view right and up, before the axes act. */
  readonly aimTurn: number;
  readonly aimLook: number;
  readonly run: boolean;
  readonly use: boolean;
  readonly fire: boolean;
  /** The slot of the weapon to take up, or 0. */
  readonly weapon: number;
  /** The ticks by which the player's screen lags behind the world. */
  readonly delay: number;
}

export const LONGEST_DELAY_TICKS = 600;

/** On top of the round trip, a frame waits on the screen, and a key for its tick, about half a tick each. */
export const WAITING_TICKS = 1;

export const NO_INTENT: Intent = {
  walk: 0,
  strafe: 0,
  turn: 0,
  look: 0,
  aimTurn: 0,
  aimLook: 0,
  run: false,
  use: false,
  fire: false,
  weapon: 0,
  delay: 0,
};

/** A value as an axis can hold it. */
export const toAxis = (value: number): number => Math.round(100 * Math.max(-1, Math.min(1, value))) / 100 + 0;
