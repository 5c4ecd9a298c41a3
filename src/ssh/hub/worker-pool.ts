import type { Socket } from 'node:net';
import type { Clock } from '../../app/clock.ts';
import type { ToHub, ToWorker } from '../messages.ts';

/** A worker that says nothing for this long has hung, and ticks would pile up for it. */
const HUNG_SECONDS = 30;
/** So that a worker which cannot start is not tried without pause. */
const RESTART_MS = 1000;
const MOST_FAILED_STARTS = 3;

/** The hub's end of a worker. */
export interface WorkerLink {
  readonly name: string;
  send(message: ToWorker, socket?: Socket): void;
  kill(): void;
}

export type StartWorker = (onMessage: (message: ToHub) => void, onExit: (how: string) => void) => WorkerLink;

export interface PoolEvents {
  message(worker: WorkerLink, message: ToHub): void;
  exit(worker: WorkerLink): void;
  log(line: string): void;
}

interface WorkerState {
  isReady: boolean;
  isStopping: boolean;
  silentSeconds: number;
}

/** Keeps a number of workers running. */
export class WorkerPool {
  /** Resolves once the first workers have all started, or been given up. */
  readonly started: Promise<void>;
  /** Resolves when no worker is left, and none will be started. */
  readonly ended: Promise<void>;
  private readonly states = new Map<WorkerLink, WorkerState>();
  private isStopping = false;

  constructor(
    count: number,
    private readonly startWorker: StartWorker,
    private readonly clock: Clock,
    private readonly events: PoolEvents,
  ) {
    const starts: Promise<void>[] = [];
    const ends = Array.from({ length: count }, () => {
      let onReady: () => void;
      starts.push(new Promise((resolve) => (onReady = resolve)));
      return this.keepOneRunning(() => onReady()).then(() => onReady());
    });
    this.started = Promise.all(starts).then(() => {});
    this.ended = Promise.all(ends).then(() => {});
  }

  /** Those that can take a connection at once, or failing that, those that soon can. */
  get available(): WorkerLink[] {
    const all = [...this.states.keys()].filter((worker) => !this.states.get(worker)?.isStopping);
    const ready = all.filter((worker) => this.states.get(worker)?.isReady);
    return ready.length > 0 ? ready : all;
  }

  /** Call once a second. Counting calls, not time, spares workers that were suspended along with the hub. */
  endHungWorkers(): void {
    for (const [worker, state] of this.states) {
      if (++state.silentSeconds !== HUNG_SECONDS) continue;
      this.events.log(`${worker.name} has not answered for ${HUNG_SECONDS} seconds`);
      worker.kill();
    }
  }

  stop(): void {
    this.isStopping = true;
    for (const worker of this.states.keys()) worker.send({ type: 'stop' });
  }

  kill(): void {
    for (const worker of this.states.keys()) worker.kill();
  }

  private async keepOneRunning(onReady: () => void): Promise<void> {
    for (let failedStarts = 0; failedStarts < MOST_FAILED_STARTS; ) {
      if (failedStarts > 0) await new Promise<void>((resolve) => this.clock.after(RESTART_MS, resolve));
      if (this.isStopping) return;
      failedStarts = (await this.runOne(onReady)) ? 0 : failedStarts + 1;
    }
    this.events.log(`a worker failed to start ${MOST_FAILED_STARTS} times, and is not tried again`);
  }

  /** Resolves when the worker ends, with whether it ever became ready. */
  private runOne(onReady: () => void): Promise<boolean> {
    const state = { isReady: false, isStopping: false, silentSeconds: 0 };
    return new Promise((resolve) => {
      const onMessage = (message: ToHub): void => {
        if (!this.states.has(worker)) return;
        state.silentSeconds = 0;
        state.isStopping ||= message.type === 'stopping';
        if (message.type === 'status' && !state.isReady) {
          state.isReady = true;
          onReady();
        }
        this.events.message(worker, message);
      };
      const worker = this.startWorker(onMessage, (how) => {
        this.states.delete(worker);
        if (!this.isStopping) this.events.log(`${worker.name} ended: ${how}`);
        this.events.exit(worker);
        resolve(state.isReady);
      });
      this.states.set(worker, state);
    });
  }
}
