import { homedir, hostname } from 'node:os';
import { join } from 'node:path';
import { FileError } from '../../app/file-error.ts';
import { createModel, openDocument } from '../../app/open.ts';
import { Report } from '../../formats/diagnostics.ts';
import { describeSystemError } from '../../formats/files.ts';
import { loadAuthorizedKeys } from '../../ssh/authorized-keys.ts';
import { loadHostKey } from '../../ssh/host-key.ts';
import { DEFAULT_LIMITS } from '../../ssh/limits.ts';
import { GameServer } from '../../ssh/server.ts';
import { printable } from '../../terminal/text.ts';
import { CommandError, EXIT_USAGE, printDiagnostics } from '../exit.ts';
import { systemClock } from '../system-clock.ts';

interface ServeOptions {
  readonly host: string;
  readonly port: number;
  readonly hostKey?: string;
  readonly authorizedKeys?: string;
  readonly open?: boolean;
  readonly maxPlayers?: number;
  readonly maxPerAddress?: number;
  readonly fps: number;
  readonly fov?: number;
}

export async function serve(file: string | undefined, options: ServeOptions): Promise<void> {
  const { host, open, fps, fov, authorizedKeys: keysFile } = options;
  if (open && keysFile !== undefined) {
    throw new CommandError('give --open or --authorized-keys, not both', EXIT_USAGE);
  }
  if (host !== '127.0.0.1' && !open && keysFile === undefined) {
    throw new CommandError(
      `to listen on "${host}", say who may join: --authorized-keys FILE, or --open for anyone`,
      EXIT_USAGE,
    );
  }
  const { document, warnings } = openDocument(file);
  printDiagnostics(warnings);
  const authorizedKeys = keysFile === undefined ? undefined : read(keysFile, loadAuthorizedKeys);
  const stateFolder = process.env.XDG_STATE_HOME || join(homedir(), '.local', 'state');
  const hostKey = read(options.hostKey ?? join(stateFolder, 'halfcast', 'host_key'), (report) =>
    loadHostKey(report.file),
  );
  const { maxPlayers = DEFAULT_LIMITS.players, maxPerAddress = DEFAULT_LIMITS.connectionsPerAddress } =
    options;

  const server = new GameServer(createModel(document, { fov, isShared: true }), systemClock, {
    hostKey: hostKey.privateKey,
    authorizedKeys,
    fps,
    limits: { ...DEFAULT_LIMITS, players: maxPlayers, connectionsPerAddress: maxPerAddress },
    log: (line) => process.stderr.write(`${new Date().toISOString()} ${printable(line)}\n`),
  });
  const port = await server.listen(host, options.port).catch((error: unknown) => {
    throw new CommandError(`cannot listen on ${host} port ${options.port}: ${describeSystemError(error)}`);
  });
  // Losing the log's reader is no reason to throw the players out.
  process.stderr.on('error', () => {});
  const signalled = new Promise((resolve) =>
    process.on('SIGINT', resolve).on('SIGTERM', resolve).on('SIGHUP', resolve),
  );
  const shownHost = ['0.0.0.0', '::'].includes(host) ? hostname() : host;
  const who = authorizedKeys
    ? `${authorizedKeys.length} authorized keys`
    : host === '127.0.0.1'
      ? 'this machine only'
      : 'open to anyone';
  process.stdout.write(
    `Listening on ${printable(host)} port ${port} (${who})\nHost key ${hostKey.fingerprint}\n`,
  );
  process.stdout.write(`Join with:\n  ssh -p ${port} ${printable(shownHost)}\n`);
  await signalled;
  await server.close();
}

function read<T>(file: string, load: (report: Report) => T): T {
  const report = new Report(file);
  const result = report.attempt(() => load(report));
  if (result === undefined) throw new FileError(report.diagnostics);
  printDiagnostics(report.diagnostics);
  return result;
}
