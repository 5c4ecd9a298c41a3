import type { Clock } from '../app/clock.ts';

export const systemClock: Clock = {
  now: () => performance.now(),
  after(delay, call) {
    // A timer always waits a millisecond, which a loop that is running late cannot spare.
    if (delay <= 0) {
      const immediate = setImmediate(call);
      return () => clearImmediate(immediate);
    }
    const timer = setTimeout(call, Math.ceil(delay));
    return () => clearTimeout(timer);
  },
};
