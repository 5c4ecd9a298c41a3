import assert from 'node:assert/strict';
import { test } from 'node:test';
import { setImmediate as settle } from 'node:timers/promises';
import { VirtualClock } from '../../src/app/clock.ts';
import { WorkerPool } from '../../src/ssh/hub/worker-pool.ts';

function poolOf(count) {
  const [clock, started, log] = [new VirtualClock(), [], []];
  function startWorker(onMessage, onExit) {
    const report = (message = { type: 'status', connections: [] }) => onMessage(message);
    const worker = { name: `worker ${started.length}`, report, send: onExit, kill: () => onExit('SIGKILL') };
    started.push(worker);
    return worker;
  }
  const pool = new WorkerPool(count, startWorker, clock, {
    message() {},
    exit() {},
    log: (line) => log.push(line),
  });
  return { pool, clock, started, log };
}

test('a worker that hangs is ended and replaced, and the new one gets connections once it is ready', async () => {
  const { pool, started, log } = poolOf(2);
  const [hung, sound] = started;
  hung.report();
  for (let second = 1; second <= 30; second++) {
    assert.deepEqual(log, []);
    sound.report();
    pool.endHungWorkers();
  }
  await settle();
  assert.deepEqual(log, ['worker 0 has not answered for 30 seconds', 'worker 0 ended: SIGKILL']);
  assert.deepEqual(pool.available, [sound]);
  started[2].report();
  assert.deepEqual(pool.available, [sound, started[2]]);
});

test('a worker that cannot start is tried three times, a second apart', async () => {
  const { pool, clock, started, log } = poolOf(1);
  for (let tries = 1; tries <= 3; tries++) {
    started.at(-1).kill();
    await settle();
    assert.equal(started.length, tries);
    clock.advance(1000);
    await settle();
  }
  await Promise.all([pool.started, pool.ended]);
  assert.deepEqual([started.length, pool.available], [3, []]);
  assert.match(log.at(-1), /not tried again/);
});

test('a worker that is on its way out gets no more connections', () => {
  const { pool, started } = poolOf(2);
  for (const worker of started) worker.report();
  started[0].report({ type: 'stopping' });
  assert.deepEqual(pool.available, [started[1]]);
});

test('once the pool stops, no worker is replaced', async () => {
  const { pool, started, log } = poolOf(2);
  for (const worker of started) worker.report();
  pool.stop();
  await pool.ended;
  assert.deepEqual([started.length, log], [2, []]);
});
