import { statSync } from 'node:fs';

const POLL_MS = 100;
/** A save takes several steps, so it counts once nothing has changed for this long. */
const SETTLE_MS = 30;

/** Changes whenever the file at a path is written, replaced, made or removed. */
function versionOf(path: string): { mark: string; changedAt: number } {
  try {
    const { ino, size, mtimeMs, ctimeMs } = statSync(path);
    return { mark: `${ino} ${size} ${mtimeMs} ${ctimeMs}`, changedAt: ctimeMs };
  } catch {
    return { mark: 'missing', changedAt: 0 };
  }
}

/**
 * Tells when files have been saved. It polls their paths, because the system's own events follow a file that
 * an editor renames away, and do not cross network drives.
 */
export class FileWatcher {
  private files: readonly string[] = [];
  private read = '';
  private polled = '';
  private timer = setTimeout(() => this.poll(), POLL_MS).unref();

  constructor(private readonly onSave: () => void) {}

  /** `since` is when the reading of them began. One that has changed after that may have been read too soon. */
  watch(files: readonly string[], since: number): void {
    this.files = files;
    const versions = files.map(versionOf);
    const now = Date.now() + 1;
    const isStale = versions.some(({ changedAt }) => changedAt > since && changedAt <= now);
    this.polled = versions.map(({ mark }) => mark).join();
    this.read = isStale ? '' : this.polled;
  }

  stop(): void {
    clearTimeout(this.timer);
  }

  private poll(): void {
    const marks = this.files.map((file) => versionOf(file).mark).join();
    const isSettled = marks === this.polled;
    this.polled = marks;
    this.timer = setTimeout(() => this.poll(), isSettled ? POLL_MS : SETTLE_MS).unref();
    if (!isSettled || marks === this.read) return;
    this.read = marks;
    this.onSave();
  }
}
