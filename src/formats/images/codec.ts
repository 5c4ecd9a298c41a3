import { createRequire } from 'node:module';
import type { MessagePort, Worker } from 'node:worker_threads';

// The decoding library holds two copies of each image until its thread's event loop turns, and reading a
// scene never lets it turn. So the first few images are decoded here, where it is quickest, and the rest in
// worker threads, which are ended to free what they hold.

type Library = typeof import('@napi-rs/image');
type Threads = typeof import('node:worker_threads');

const LIBRARY = '@napi-rs/image';
const PIXELS_PER_THREAD = 8 * 1024 * 1024;
/** A thread that has died would never answer. */
const LONGEST_WAIT_MS = 120_000;

// Both are loaded on first use: most runs meet only XPM.
const load = createRequire(import.meta.url);
const threads = (): Threads => load('node:worker_threads') as Threads;

/** Its source runs in the workers too, so it may use nothing from outside itself. */
function decodeWith(library: Library, bytes: Uint8Array, orientation: number): Uint8Array {
  const decoder = new library.Transformer(bytes);
  return (orientation > 1 ? decoder.rotate(orientation) : decoder).rawPixelsSync();
}

const WORKER_SOURCE = `
const { port, isDone, libraryPath } = require('node:worker_threads').workerData;
port.on('message', ({ bytes, orientation }) => {
  try {
    const samples = new Uint8Array((${String(decodeWith)})(require(libraryPath), bytes, orientation));
    port.postMessage(samples, [samples.buffer]);
  } catch (error) {
    port.postMessage(error.message);
  }
  Atomics.store(isDone, 0, 1);
  Atomics.notify(isDone, 0);
});`;

class DecoderThread {
  pixels = 0;
  private readonly isDone = new Int32Array(new SharedArrayBuffer(4));
  private readonly port: MessagePort;
  private readonly worker: Worker;

  constructor() {
    const { port1, port2 } = new (threads().MessageChannel)();
    const workerData = { port: port2, isDone: this.isDone, libraryPath: load.resolve(LIBRARY) };
    this.port = port1;
    this.worker = new (threads().Worker)(WORKER_SOURCE, {
      eval: true,
      execArgv: [],
      workerData,
      transferList: [port2],
    });
    this.worker.unref();
  }

  decode(bytes: Uint8Array, orientation: number): Uint8Array {
    Atomics.store(this.isDone, 0, 0);
    this.port.postMessage({ bytes, orientation });
    Atomics.wait(this.isDone, 0, 0, LONGEST_WAIT_MS);
    const reply = threads().receiveMessageOnPort(this.port)?.message as Uint8Array | string | undefined;
    if (typeof reply !== 'object') throw new Error(reply ?? 'its decoder does not answer');
    return reply;
  }

  end(): void {
    void this.worker.terminate();
  }
}

let pixelsDecodedHere = 0;
let thread: DecoderThread | undefined;

/**
 * The samples of a PNG, a JPEG or a BMP, turned by an EXIF orientation: for each pixel, grey or red, green and
 * blue, and then perhaps alpha. Throws the library's own errors.
 */
export function decode(bytes: Uint8Array, pixels: number, orientation: number): Uint8Array {
  if (pixelsDecodedHere + pixels <= PIXELS_PER_THREAD) {
    pixelsDecodedHere += pixels;
    return decodeWith(load(LIBRARY) as Library, bytes, orientation);
  }
  thread ??= new DecoderThread();
  try {
    return thread.decode(bytes, orientation);
  } finally {
    thread.pixels += pixels;
    if (thread.pixels > PIXELS_PER_THREAD) {
      thread.end();
      thread = undefined;
    }
  }
}
