/** The world advances in fixed ticks, whatever the frame rate. */
export const TICKS_PER_SECOND = 60;
export const TICK_MS: number = 1000 / TICKS_PER_SECOND;
