import assert from 'node:assert/strict';
import { test } from 'node:test';
import { VirtualClock } from '../../src/app/clock.ts';
import { Loop } from '../../src/app/loop.ts';
import { createModel, openDocument } from '../../src/app/open.ts';
import { Desk, GAME, PLAIN_SCENE } from './desk.ts';

const IMAGE = openDocument('textures/barrel.xpm').document;
const TRUECOLOR = /[34]8;2;/;

/** What is sent after the terminal has given a reply. */
function sentAfter(desk, reply) {
  desk.sent = '';
  desk.type(reply, '\x0c');
  return desk.sent;
}

test('the first frame waits for no reply, and the colours then follow what the terminal says it is', () => {
  const screen = new Desk(PLAIN_SCENE, { environment: { TERM: 'xterm-256color' } });
  assert.match(screen.sent, TRUECOLOR);
  assert.ok(screen.sent.includes('\x1b[>c'));
  assert.doesNotMatch(sentAfter(screen, '\x1b[>83;40900;0c'), TRUECOLOR);

  const tmux = new Desk(PLAIN_SCENE, { environment: { TERM: 'screen-256color' } });
  assert.doesNotMatch(tmux.sent, TRUECOLOR);
  assert.match(sentAfter(tmux, '\x1b[>84;0;0c'), TRUECOLOR);

  assert.match(sentAfter(new Desk(PLAIN_SCENE, { colorMode: 'truecolor' }), '\x1b[>83;40900;0c'), TRUECOLOR);
});

test('GNU screen is not asked for the mouse, which would make it hold back Esc', async () => {
  const desk = new Desk(PLAIN_SCENE);
  await desk.look();
  assert.equal(desk.emulator.terminal.modes.mouseTrackingMode, 'drag');
  desk.type('\x1b[>83;40900;0c');
  await desk.look();
  assert.equal(desk.emulator.terminal.modes.mouseTrackingMode, 'none');
});

test('a terminal that draws blocks two cells wide is sent only ASCII, and is told why', async () => {
  const desk = new Desk(GAME, { settings: { glyphs: 'fine' } });
  // The emulator's blocks are narrow, so it must not hear the question.
  desk.unseen = '';
  desk.type('\x1b[3;3R');
  desk.type('\x0c');
  assert.match(await desk.look(), /two cells wide/);
  desk.sent = '';
  desk.type('?', '\x0c');
  assert.doesNotMatch(desk.sent, /[^\0-\x7f]/);
  assert.match(await desk.look(), /\| < > {2}J L +turn/);
  assert.ok(new Set(desk.emulator.cells().bottom).size > 5);
});

test('Shift+F3 acknowledges no frame', () => {
  const desk = new Desk(PLAIN_SCENE);
  desk.type('\x1b[1;2R');
  assert.equal(desk.session.pacer.roundTrip, undefined);
  desk.type('\x1b[2;2R');
  assert.ok(desk.session.pacer.roundTrip > 0);
});

test('G switches glyphs in the game and the viewers, and a small window mentions it', async () => {
  for (const document of [PLAIN_SCENE, IMAGE, openDocument('ziggurat').document]) {
    const desk = new Desk(document);
    const isFine = async () => (await desk.look()) && /[▌▐▘▝▖▗▚▞▂▆]/.test(desk.emulator.text());
    assert.equal(await isFine(), false);
    desk.type('g');
    assert.deepEqual([await isFine(), desk.remembered], [true, { glyphs: 'fine' }]);
  }
  assert.match(await new Desk(GAME).look(), /G sharper/);
  assert.doesNotMatch(await new Desk(GAME, { size: { columns: 160, rows: 10 } }).look(), /sharper/);
});

test("the keyboard's delay is measured, and remembered", () => {
  const desk = new Desk(GAME);
  for (const pause of [400, 30, 30, 30, 30]) {
    desk.session.receive(Buffer.from('w'));
    desk.clock.advance(pause);
  }
  assert.deepEqual(desk.remembered, { repeatDelay: 400 });
});

test('a walk that goes on by itself is shown, and so is running', async () => {
  const desk = new Desk(GAME);
  desk.session.receive(Buffer.from('www '));
  assert.match(await desk.look(), /walking on · S stops/);
  desk.type('r');
  assert.match(await desk.look(), /running on/);
  desk.type('s', 'r');
  assert.doesNotMatch(await desk.look(), /walking|running/);
});

test('when steering, the pointer turns, one button fires and the other walks', async () => {
  const desk = new Desk(GAME, { settings: { mouse: 'steer' } });
  await desk.look();
  assert.equal(desk.emulator.terminal.modes.mouseTrackingMode, 'any');
  assert.deepEqual(
    [desk.type('\x1b[<35;31;9M', '\x1b[<35;40;12M'), desk.state.angle, desk.state.pitch],
    ['', 30, 0],
  );
  assert.equal(desk.type('\x1b[<2;40;9M'), 'forward');
  assert.equal(desk.type('\x1b[<0;40;9M\x1b[<0;40;9m'), 'forward,fire');
  assert.equal(desk.type('\x1b[<2;40;9m'), '');
  assert.equal(desk.type('\x1b[<35;60;9M'), 'turn-right');
  desk.clock.advance(2000);
  assert.equal(desk.type(''), '');
  desk.unseen += desk.session.release();
  await desk.look();
  assert.ok(desk.emulator.isRestored);
});

test('a player whose link has stalled holds nobody up, and is sent nothing more', () => {
  const clock = new VirtualClock();
  const loop = new Loop(createModel(GAME, { match: { mode: 'coop' } }), clock);
  const [stalled, other] = [0, 1].map(
    () => new Desk(GAME, { loop, size: { columns: 20, rows: 6 }, fps: 30 }),
  );
  let [stalledFrames, frames] = [0, 0];
  stalled.write = (_, done) => done && stalledFrames++;
  other.write = (_, done) => done?.(frames++);
  for (const desk of [stalled, other]) desk.type('\x1b[1;1:1C');
  for (let second = 0; second < 30; second++) {
    [frames, other.ticks] = [0, []];
    clock.advance(1000);
    assert.ok(frames >= 29 && other.ticks.length >= 59, `${frames} frames in second ${second}`);
  }
  assert.equal(stalledFrames, 1);
});

test("a frame keeps to the loop's ration of bytes, however fast the link", () => {
  const frameBytes = (ration) => {
    const desk = new Desk(openDocument('keep').document);
    desk.loop.stop();
    desk.clock.advance(500);
    desk.session.pacer.link.bandwidth = 1e5;
    desk.session.resize({ columns: 120, rows: 36 });
    desk.sent = '';
    assert.equal(desk.session.present(desk.clock.now(), ration), 'drawn');
    return Buffer.byteLength(desk.sent) / (120 * 36);
  };
  assert.ok(
    frameBytes(3) < 3.5 && frameBytes(48) > 4.5,
    `${frameBytes(3)} and ${frameBytes(48)} bytes a cell`,
  );
});

test("a viewer's status line goes by itself, and then nothing more is sent", async () => {
  const desk = new Desk(IMAGE, { exact: true });
  assert.match(await desk.look(), /fitted/);
  for (let second = 0; second < 5; second++) await desk.look(desk.clock.advance(1000));
  assert.doesNotMatch(await desk.look(), /fitted/);
  desk.sent = '';
  desk.clock.advance(1000);
  assert.equal(desk.sent, '');
});
