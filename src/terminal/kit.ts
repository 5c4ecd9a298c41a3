import { createRequire } from 'node:module';
import { PassThrough, Writable } from 'node:stream';
import type { Terminal } from 'terminal-kit';
import { cellText } from './text.ts';

/** Its published types leave this out. */
type Kit = typeof import('terminal-kit') & { wordWrapAnsi(text: string, width: number): string[] };

/** terminal-kit takes longer to load than all of our own code, so that waits for first use. */
const termkit = (): Kit => createRequire(import.meta.url)('terminal-kit') as Kit;

const PROGRESS_COLUMNS = 70;

let instance: Terminal | undefined;
/** Where the instance writes, when it draws something itself. */
let output: NodeJS.WriteStream | undefined;

/**
 * The process's one terminal-kit instance. There is one because each leaks listeners, and its type is fixed
 * because terminal-kit would hand a client's TERM to `require`.
 */
function terminal(): Terminal {
  if (instance) return instance;
  const stream = new Writable({
    write(chunk: Buffer, _encoding, done): void {
      output?.write(chunk);
      done();
    },
  });
  const type = { generic: 'xterm-truecolor', appId: 'xterm-truecolor' };
  return (instance = termkit().createTerminal({
    stdin: new PassThrough(),
    stdout: stream,
    stderr: stream,
    ...type,
  } as never));
}

/** Calls a method of terminal-kit for its string. It reads markup in text, so give it only our own words. */
export function kitString(method: string, ...parameters: (string | boolean)[]): string {
  return (terminal().str as unknown as Record<string, (...values: unknown[]) => string>)[method](
    ...parameters,
  );
}

/** A bar on the current line of a terminal, which redraws even while the caller never yields. */
export function kitProgressBar(
  stream: NodeJS.WriteStream,
  title: string,
): { update(share: number): void; erase(): void } {
  output = stream;
  const width = Math.min(PROGRESS_COLUMNS, (stream.columns || PROGRESS_COLUMNS) - 1);
  terminal().width = width;
  const bar = terminal().progressBar({
    title,
    width,
    percent: true,
    eta: true,
    syncMode: true,
    inline: true,
  });
  return {
    update: (share) => bar.update(share),
    erase(): void {
      bar.stop();
      terminal().column(1).eraseLine();
      output = undefined;
    },
  };
}

/** The cells that printable text takes up. */
export function widthOf(text: string): number {
  return cellText(text) === text ? text.length : termkit().stringWidth(text);
}

/** Printable text, cut to `width` cells with an ellipsis. */
export function truncate(text: string, width: number): string {
  return widthOf(text) <= width ? text : `${termkit().truncateString(text, width - 1)}…`;
}

/** Printable text, broken between words into lines of at most `width` cells. */
export function wrap(text: string, width: number): string[] {
  if (widthOf(text) <= width) return [text];
  return termkit()
    .wordWrapAnsi(text, Math.max(2, width))
    .map((line) => line.trimEnd());
}

/** Rows of printable text, as lines whose columns line up. */
export function table(rows: readonly (readonly string[])[]): string[] {
  const widths = rows[0]?.map((_, column) => Math.max(...rows.map((row) => widthOf(row[column] ?? ''))));
  return rows.map((row) =>
    row
      .map((text, column) => text + ' '.repeat(widths[column] - widthOf(text)))
      .join('  ')
      .trimEnd(),
  );
}
