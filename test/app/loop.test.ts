import assert from 'node:assert/strict';
import { test } from 'node:test';
import { VirtualClock } from '../../src/app/clock.ts';
import { Loop } from '../../src/app/loop.ts';

/** Work takes time on this clock, and holds up the timers as it would on a real one. */
class BusyClock {
  time = 0;
  timer = undefined;

  now() {
    return this.time;
  }

  after(delay, call) {
    this.timer = { at: this.time + delay, call };
    return () => (this.timer = undefined);
  }

  advance(duration) {
    for (const end = this.time + duration; this.time < end; this.timer.call()) {
      this.time = Math.max(this.time, this.timer.at);
    }
  }
}

function started(clock = new BusyClock()) {
  const tickTimes = [];
  const loop = new Loop({ step: () => tickTimes.push(clock.now()) }, clock);
  loop.start();
  return { clock, loop, tickTimes };
}

/** A window whose frame takes `drawing` ms, and up to `encoding` more for its bytes. */
function addWindow({ loop, clock }, drawing, encoding = 0) {
  const window = {
    frames: 0,
    ration: 0,
    isIdle: false,
    beforeTick() {},
    present(_, bytesPerCell) {
      if (window.isIdle) return 'idle';
      clock.time += drawing + (encoding * bytesPerCell) / 48;
      window.ration = bytesPerCell;
      window.frames++;
      return 'drawn';
    },
  };
  loop.add(window);
  return window;
}

/** Frames a second, once the rations have settled. */
function rates({ clock }, windows) {
  clock.advance(5000);
  for (const window of windows) window.frames = 0;
  clock.advance(5000);
  return windows.map(({ frames }) => frames / 5);
}

const many = (count, make) => Array.from({ length: count }, make);

for (const cost of [8, 15, 25, 45]) {
  test(`a small window keeps 30 frames and all its bytes beside eight that take ${cost} ms a frame`, () => {
    const host = started();
    const windows = [...many(8, () => addWindow(host, cost, cost)), addWindow(host, 0.5, 1)];
    const fps = rates(host, windows);
    assert.ok(fps[8] >= 30, `${fps}`);
    assert.ok(windows[8].ration === 48 && windows[0].ration < 12);
    // Each large one still gets at least half of an even share.
    assert.ok(
      fps.slice(0, 8).every((rate) => rate * cost * (1 + windows[0].ration / 48) > 1000 / 9 / 2),
      `${fps}`,
    );
  });
}

test('a crowd gives up just enough bytes to keep 30 frames, and gets them back when it thins', () => {
  const host = started();
  const windows = many(32, () => addWindow(host, 0.5, 1.5));
  assert.ok(rates(host, windows).every((fps) => fps >= 30 && fps < 42));
  assert.ok(windows.every(({ ration }) => ration > 8 && ration < 14));
  for (const window of windows.splice(4)) host.loop.remove(window);
  assert.ok(rates(host, windows).every((fps) => fps > 59));
  assert.equal(windows[0].ration, 48);
});

test('a long round of drawing is broken up, so that input and ticks are not held up', () => {
  const host = started();
  const windows = many(50, () => addWindow(host, 4));
  const fps = rates(host, windows);
  assert.ok(host.tickTimes.every((time, i) => i === 0 || time - host.tickTimes[i - 1] < 34));
  assert.ok(Math.max(...fps) - Math.min(...fps) < 0.5);
});

test('a window that was idle cannot make the others wait while it catches up', () => {
  const host = started();
  const windows = many(2, () => addWindow(host, 20));
  windows[0].isIdle = true;
  host.clock.advance(60_000);
  windows[0].isIdle = false;
  assert.ok(rates(host, windows).every((fps) => fps > 20));
});

test('after a sleep the world catches up by a second at most', () => {
  const { clock, tickTimes } = started();
  clock.advance(500);
  const before = tickTimes.length;
  clock.time += 3_600_000;
  clock.advance(1);
  assert.ok(Math.abs(tickTimes.length - before - 60) <= 2);
});

test('a pause stops ticks and not frames, and a speed scales them', () => {
  const host = started(new VirtualClock());
  const window = addWindow({ loop: host.loop, clock: { time: 0 } }, 0);
  const second = (settings) => {
    Object.assign(host.loop, settings);
    host.tickTimes.length = window.frames = 0;
    host.clock.advance(1000);
    return [host.tickTimes.length, window.frames];
  };
  host.clock.advance(8);
  assert.deepEqual(second({ isPaused: true }), [0, 60]);
  assert.deepEqual(second({ isPaused: false }), [60, 60]);
  assert.deepEqual(second({ speed: 0.25 }), [15, 60]);
  assert.deepEqual(second({ speed: 4 }), [240, 60]);
});
