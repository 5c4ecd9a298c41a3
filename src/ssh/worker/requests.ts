import type { ServerChannel, Session } from 'ssh2';
import type { Size } from '../../terminal/cells.ts';

const LONGEST_VALUE = 64;
/** These tell of the terminal's colours. Any other variable is ignored. */
const VARIABLES = ['COLORTERM', 'TERM_PROGRAM', 'TERM_PROGRAM_VERSION'];

export interface ShellRequest {
  readonly channel: ServerChannel | undefined;
  /** What followed the host on the client's command line. */
  readonly command: string | undefined;
  /** Undefined if the client asked for no terminal. */
  readonly size: Size | undefined;
  readonly environment: Readonly<Record<string, string>>;
}

interface RequestHandlers {
  shell(request: ShellRequest): unknown;
  resize(size: Size): void;
  subsystem(): void;
}

/** Gathers what a client asks for on its channel: a terminal, some variables, and then a shell or a command. */
export function readRequests(session: Session, handlers: RequestHandlers): void {
  const environment: Record<string, string> = {};
  let size: Size | undefined;
  // `accept` and `reject` are undefined when the client wants no answer.
  session.on('pty', (accept, _reject, pty: { cols: number; rows: number; term?: string }) => {
    size = { columns: pty.cols, rows: pty.rows };
    environment.TERM = (pty.term ?? '').slice(0, LONGEST_VALUE);
    accept?.();
  });
  session.on('env', (accept, _reject, { key, val }) => {
    if (VARIABLES.includes(key)) environment[key] = val.slice(0, LONGEST_VALUE);
    accept?.();
  });
  session.on('window-change', (accept, _reject, { cols, rows }) => {
    size &&= { columns: cols, rows };
    if (size) handlers.resize(size);
    accept?.();
  });
  session.on('shell', (accept) =>
    handlers.shell({ channel: accept(), command: undefined, size, environment }),
  );
  session.on('exec', (accept, _reject, { command }) =>
    handlers.shell({ channel: accept(), command, size, environment }),
  );
  session.on('subsystem', (_accept, reject) => {
    reject?.();
    handlers.subsystem();
  });
}
