import type { Material } from './material.ts';

// "When this, do that". A scene names places by character, group or coordinates; here they are lists of cells.

export const CAUSES = ['start', 'use', 'shoot', 'enter', 'pickup', 'dead'] as const;

/**
 * `use`, `shoot`, `enter` and `pickup` hold when a player does that at any of the cells. `dead` holds once
 * every enemy that began on them has died. `start` has no cells.
 */
export interface Cause {
  readonly kind: (typeof CAUSES)[number];
  readonly cells: readonly number[];
}

export type Surface = 'wall' | 'floor' | 'ceiling';

export type Effect =
  /** Doors open and stay so, whatever their lock; or close. */
  | { readonly kind: 'open' | 'close'; readonly cells: readonly number[] }
  /** `speed` is wall heights a second. */
  | {
      readonly kind: 'move';
      readonly surface: 'floor' | 'ceiling';
      readonly cells: readonly number[];
      readonly height: number;
      readonly speed: number;
    }
  /** Gives the lights on these cells another colour. */
  | { readonly kind: 'light'; readonly cells: readonly number[]; readonly color: number }
  | {
      readonly kind: 'paint';
      readonly surface: Surface;
      readonly cells: readonly number[];
      readonly material: Material;
    }
  /** Wakes the enemies that began on these cells; or brings in the hidden things on them, awake. */
  | { readonly kind: 'wake' | 'spawn'; readonly cells: readonly number[] }
  /** Moves the player who set the trigger off. */
  | {
      readonly kind: 'teleport';
      readonly to: { readonly x: number; readonly y: number; readonly angle: number };
    }
  | { readonly kind: 'say'; readonly text: string }
  | { readonly kind: 'exit' };

export interface Trigger {
  readonly cause: Cause;
  /** Ticks from the cause to the effects. */
  readonly delay: number;
  /** Whether it can go off more than once. */
  readonly repeats: boolean;
  readonly effects: readonly Effect[];
}
