import { createRequire } from 'node:module';
import { Writable } from 'node:stream';
import type { Terminal } from 'terminal-kit';

/** terminal-kit takes longer to load than all of our own code, so that waits for first use. */
const termkit = (): typeof import('terminal-kit') =>
  createRequire(import.meta.url)('terminal-kit') as typeof import('terminal-kit');

let instance: Terminal | undefined;

/**
 * Calls a method of the process's one terminal-kit instance for its string. There is one because each
 * leaks listeners, and its type is fixed because terminal-kit would hand a client's TERM to `require`.
 * It reads markup in text, so give it only our own words.
 */
export function kitString(method: string, ...parameters: (string | boolean)[]): string {
  if (!instance) {
    const nowhere = new Writable({ write: (_chunk, _encoding, done): void => done() });
    const streams = { stdin: nowhere, stdout: nowhere, stderr: nowhere };
    instance = termkit().createTerminal({
      ...streams,
      generic: 'xterm-truecolor',
      appId: 'xterm-truecolor',
    } as never);
  }
  return (instance.str as unknown as Record<string, (...values: unknown[]) => string>)[method](...parameters);
}

/** The cells that printable text takes up. */
export function widthOf(text: string): number {
  return /^[ -~]*$/.test(text) ? text.length : termkit().stringWidth(text);
}
