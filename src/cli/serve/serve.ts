import { randomInt } from 'node:crypto';
import { availableParallelism, homedir, hostname } from 'node:os';
import { join } from 'node:path';
import { FileError } from '../../app/file-error.ts';
import { Report } from '../../formats/diagnostics.ts';
import { describeSystemError } from '../../formats/files.ts';
import { Hub } from '../../ssh/hub/hub.ts';
import { loadAuthorizedKeys } from '../../ssh/keys/authorized-keys.ts';
import { loadHostKey } from '../../ssh/keys/host-key.ts';
import { DEFAULT_LIMITS } from '../../ssh/limits.ts';
import { defaultBots, defaultScene, type RoomSetup, Scenes } from '../../ssh/scenes.ts';
import { printable } from '../../terminal/text.ts';
import { type Difficulty, type Mode, RULES } from '../../world/rules/rules.ts';
import { CommandError, EXIT_USAGE, printDiagnostics } from '../exit.ts';
import { systemClock } from '../system-clock.ts';
import { Log } from './log.ts';
import { RecordingFolder } from './recordings.ts';
import { forkWorkers } from './worker-process.ts';

const LOOPBACK = '127.0.0.1';
/** A worker has plenty of time for this many, and more workers would only take memory. */
const FEWEST_PLAYERS_A_WORKER = 4;
/** How long the end waits for a log that nobody is reading. */
const LOG_WAIT_MS = 1000;

interface ServeOptions {
  readonly mode: Mode;
  readonly bots?: number;
  readonly difficulty?: Difficulty;
  readonly fragLimit?: number;
  readonly timeLimit?: number;
  readonly record?: string;
  readonly recordLimit: number;
  readonly fps: number;
  readonly fov?: number;
  readonly host: string;
  readonly port: number;
  readonly hostKey?: string;
  readonly authorizedKeys?: string;
  readonly open?: boolean;
  readonly workers?: number;
  readonly maxPlayers: number;
  readonly maxPerAddress: number;
  readonly maxRooms: number;
}

export async function serve(file: string | undefined, options: ServeOptions): Promise<void> {
  const { host, fps, fov, record, maxPlayers, authorizedKeys: keysFile } = options;
  checkWhoMayJoin(options);
  const scenes = new Scenes();
  const setup = mainRoomSetup(scenes, file, options);
  const authorizedKeys = keysFile === undefined ? undefined : read(keysFile, loadAuthorizedKeys);
  const stateFolder = process.env.XDG_STATE_HOME || join(homedir(), '.local', 'state');
  const keyFile = options.hostKey ?? join(stateFolder, 'halfcast', 'host_key');
  const { privateKey: hostKey, fingerprint } = read(keyFile, () => loadHostKey(keyFile));
  const logWriter = new Log();
  const log = (line: string): void => logWriter.add(line);
  const recordings = record === undefined ? undefined : new RecordingFolder(record, options.recordLimit, log);
  const limits = {
    ...DEFAULT_LIMITS,
    players: maxPlayers,
    connectionsPerAddress: options.maxPerAddress,
    rooms: options.maxRooms,
  };
  const { scene } = setup;

  const hub = new Hub(systemClock, {
    limits,
    scenes,
    setup,
    log,
    workers:
      options.workers ?? Math.min(availableParallelism(), Math.ceil(maxPlayers / FEWEST_PLAYERS_A_WORKER)),
    startWorker: forkWorkers(
      { hostKey, authorizedKeys, limits, fps, fov, scene, digest: scenes.digestOf(scene) },
      log,
    ),
    startRecording: recordings?.start.bind(recordings),
  });
  const stopped = untilStopped();
  try {
    const port = await hub.listen(host, options.port).catch((error: unknown) => {
      throw new CommandError(`cannot listen on ${host} port ${options.port}: ${describeSystemError(error)}`);
    });
    if (hub.hasWorkers) printWelcome(host, port, fingerprint, authorizedKeys?.length);
    const signal = await Promise.race([stopped, hub.ended]);
    // Node aborts as it exits if its terminal has gone, unless it is the signal that ends it.
    if (signal === 'SIGHUP') {
      process.once('exit', () => process.removeAllListeners(signal).kill(process.pid, signal));
    }
    if (!signal) throw new CommandError('no worker will start, so nobody can play');
  } finally {
    await hub.close();
    // Node cannot exit while a write is blocked, as it is on a terminal paused with Ctrl-S.
    setTimeout(() => logWriter.isWriting && process.kill(process.pid, 'SIGKILL'), LOG_WAIT_MS).unref();
  }
}

function checkWhoMayJoin({ host, open, authorizedKeys }: ServeOptions): void {
  if (open && authorizedKeys !== undefined) {
    throw new CommandError('give --open or --authorized-keys, not both', EXIT_USAGE);
  }
  if (host !== LOOPBACK && !open && authorizedKeys === undefined) {
    throw new CommandError(
      `to listen on "${host}", say who may join: --authorized-keys FILE, or --open for anyone`,
      EXIT_USAGE,
    );
  }
}

function mainRoomSetup(scenes: Scenes, file: string | undefined, options: ServeOptions): RoomSetup {
  const { mode, bots = defaultBots(mode), difficulty, fragLimit, timeLimit } = options;
  const scene = file ?? defaultScene(mode);
  const { document, warnings } = scenes.open(scene);
  printDiagnostics(warnings);
  if (document.kind !== 'scene' && (RULES[mode].isVersus || bots > 0 || options.record !== undefined)) {
    throw new CommandError(
      `--mode, --bots and --record need a scene, and ${scene} is only to look at`,
      EXIT_USAGE,
    );
  }
  return { scene, options: { mode, bots, difficulty, fragLimit, timeLimit, seed: randomInt(2 ** 30) } };
}

function untilStopped(): Promise<NodeJS.Signals> {
  // Node forgets that nohup told it to ignore a hang-up. But nohup also takes the output off the terminal.
  const isAtTerminal = process.stdout.isTTY || process.stderr.isTTY;
  return new Promise((resolve) => {
    process.on('SIGINT', resolve).on('SIGTERM', resolve);
    process.on('SIGHUP', isAtTerminal ? resolve : (): void => {});
  });
}

function printWelcome(host: string, port: number, fingerprint: string, keyCount: number | undefined): void {
  const shownHost = ['0.0.0.0', '::'].includes(host) ? hostname() : host;
  const unlisted = host === LOOPBACK ? 'this machine only' : 'open to anyone';
  const lines = [
    `Listening on ${host} port ${port} (${keyCount === undefined ? unlisted : `${keyCount} authorized keys`})`,
    `Host key ${fingerprint}`,
    'Join with:',
    `  ssh -p ${port} ${shownHost}`,
  ];
  process.stdout.write(`${lines.map(printable).join('\n')}\n`);
}

function read<T>(file: string, load: (report: Report) => T): T {
  const report = new Report(file);
  const result = report.attempt(() => load(report));
  if (result === undefined) throw new FileError(report.diagnostics);
  printDiagnostics(report.diagnostics);
  return result;
}
