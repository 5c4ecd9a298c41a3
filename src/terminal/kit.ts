import { createRequire } from 'node:module';
import { Writable } from 'node:stream';
import type { Terminal } from 'terminal-kit';

let instance: Terminal | undefined;

/**
 * The process's one terminal-kit instance, for strings only: it writes nowhere. There is one because each
 * leaks listeners, and its type is fixed because terminal-kit would hand a client's TERM to `require`.
 * It takes longer to load than all of our own code, so that waits for first use.
 */
export function kit(): Terminal {
  if (!instance) {
    const termkit = createRequire(import.meta.url)('terminal-kit') as typeof import('terminal-kit');
    const nowhere = new Writable({ write: (_chunk, _encoding, done): void => done() });
    const options = {
      stdin: nowhere,
      stdout: nowhere,
      stderr: nowhere,
      generic: 'xterm-truecolor',
      appId: 'xterm-truecolor',
    };
    instance = termkit.createTerminal(options as never);
  }
  return instance;
}

/** Calls one of terminal-kit's chainable methods for its string. */
export function kitString(method: string, ...parameters: (string | boolean | number)[]): string {
  return (kit().str as unknown as Record<string, (...values: unknown[]) => string>)[method](...parameters);
}
