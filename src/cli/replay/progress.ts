import { setImmediate } from 'node:timers/promises';
import { kitProgressBar } from '../../terminal/kit.ts';

/** Long work lets the event loop run this often, so that Ctrl-C is heard. */
const SLICE_MS = 50;
/** Work that is done sooner shows no progress. */
const QUIET_MS = 500;
const LOG_EVERY_MS = 5000;

/** Runs a generator to its end, and tells `onSlice` now and then what it last yielded. */
export async function inSlices<Yielded, Result>(
  work: Generator<Yielded, Result>,
  onSlice?: (value: Yielded) => void,
): Promise<Result> {
  for (let deadline = performance.now() + SLICE_MS; ; ) {
    const step = work.next();
    if (step.done) return step.value;
    if (performance.now() < deadline) continue;
    onSlice?.(step.value);
    await setImmediate();
    deadline = performance.now() + SLICE_MS;
  }
}

/** On a terminal, a bar that goes away at the end. In a log, a line now and then. */
export class Progress {
  private nextReport = performance.now() + QUIET_MS;
  private bar: ReturnType<typeof kitProgressBar> | undefined;

  update(share: number): void {
    if (share === 0 || performance.now() < this.nextReport) return;
    if (process.stderr.isTTY) {
      (this.bar ??= kitProgressBar(process.stderr, 'Exporting')).update(share);
    } else {
      process.stderr.write(`Exporting: ${Math.floor(share * 100)}%\n`);
      this.nextReport = performance.now() + LOG_EVERY_MS;
    }
  }

  end(): void {
    this.bar?.erase();
  }
}
