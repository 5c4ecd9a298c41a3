// Both ends of a worker's process. It runs this same program, so it starts alike from the source and the bundle.

import { fork } from 'node:child_process';
import type { Socket } from 'node:net';
import { FileError } from '../../app/file-error.ts';
import type { StartWorker } from '../../ssh/hub/worker-pool.ts';
import type { Limits } from '../../ssh/limits.ts';
import type { ToHub, ToWorker } from '../../ssh/messages.ts';
import { Scenes } from '../../ssh/scenes.ts';
import { Worker } from '../../ssh/worker/worker.ts';
import { CommandError, EXIT_FAILURE } from '../exit.ts';
import { systemClock } from '../system-clock.ts';

/** A worker's first message. It holds the host key, so it goes by neither arguments nor the environment. */
export interface WorkerSettings {
  readonly hostKey: string;
  readonly authorizedKeys: readonly string[] | undefined;
  readonly limits: Limits;
  readonly fps: number;
  readonly fov: number | undefined;
  /** The main room's, and a digest of the files that the hub read for it. */
  readonly scene: string;
  readonly digest: string;
}

export function forkWorkers(settings: WorkerSettings, log: (line: string) => void): StartWorker {
  return (onMessage, onExit) => {
    const child = fork(process.argv[1], ['serve-worker'], {
      // A snapshot holds typed arrays and infinities, which JSON would lose.
      serialization: 'advanced',
      // Only the hub writes to the terminal, so that a worker never waits for it.
      stdio: ['ignore', 'ignore', 'pipe', 'ipc'],
    });
    const name = `worker ${child.pid}`;
    // A worker that has died is noticed by its exit, so a message that fails to reach it needs no answer.
    const send = (message: ToWorker | WorkerSettings, socket?: Socket): void =>
      void child.send(message, socket, () => {});
    child.stderr?.setEncoding('utf8').on('data', (text: string) => {
      for (const line of text.split('\n')) if (line.trim() !== '') log(`${name}: ${line}`);
    });
    child.on('message', onMessage);
    child.on('error', (error) => log(`${name}: ${error.message}`));
    child.on('close', (code, signal) => onExit(signal ?? `exit code ${code}`));
    send(settings);
    return { name, send, kill: () => void child.kill('SIGKILL') };
  };
}

export function runWorker(): void {
  let worker: Worker | undefined;
  const stop = (): void => (worker ? worker.stop() : process.exit());
  process.on('message', (message: ToWorker | WorkerSettings, socket) => {
    if ('type' in message) worker?.receive(message, socket as Socket | undefined);
    else worker = startWorker(message);
  });
  // The terminal signals the whole group, and the hub decides what that means.
  process.on('SIGINT', () => {}).on('SIGHUP', () => {});
  // Even if the hub is killed, players get their terminals back.
  process.on('SIGTERM', stop).on('disconnect', stop);
  process.on('uncaughtException', (error) => {
    process.exitCode = EXIT_FAILURE;
    process.stderr.write(
      `${error instanceof CommandError || error instanceof FileError ? error.message : error.stack}\n`,
    );
    if (worker) worker.stop('the server had a fault; you can join again');
    else process.exit();
  });
}

function startWorker(settings: WorkerSettings): Worker {
  const scenes = new Scenes();
  if (scenes.digestOf(settings.scene) !== settings.digest) {
    throw new CommandError('the scene has changed since the server started; restart it to serve the new one');
  }
  const send = (message: ToHub, sent: () => void = () => {}): void => void process.send?.(message, sent);
  return new Worker(systemClock, {
    ...settings,
    scenes,
    send,
    // Once this has gone, so has all that was sent before it.
    onStopped: () => send({ type: 'stopping' }, () => process.exit()),
  });
}
