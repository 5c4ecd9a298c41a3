import assert from 'node:assert/strict';
import { test } from 'node:test';
import { VirtualClock } from '../../src/app/clock.ts';
import { openDocument } from '../../src/app/open.ts';
import { Random } from '../../src/math/random.ts';
import { Pacer } from '../../src/terminal/link/pacer.ts';
import { arena, sceneDocument, TEXTURED_KEYS } from '../support/files.ts';
import { answerQueries, LINKS, RemotePlayer } from '../support/simulated-link.ts';

// Time here is virtual, so these are tests of logic and give the same figures on any machine.
const HALL = sceneDocument(TEXTURED_KEYS + arena(7));
const SMALL = { columns: 80, rows: 24 };
const [LOCAL, FAST, MIDDLING, SLOW] = LINKS;

function connect(link, { size = SMALL, document = HALL, terminal, options } = {}) {
  const clock = new VirtualClock();
  const settings = { ...link };
  const player = new RemotePlayer(clock, document, size, settings, terminal, options);
  const over = (duration) => {
    const summarise = player.measure();
    clock.advance(duration);
    return summarise();
  };
  return { clock, settings, player, over };
}

function assertMeets(result, { fps, lag }) {
  assert.ok(result.fps >= fps - 0.3 && result.lag <= lag, JSON.stringify(result));
}

for (const link of LINKS) {
  test(`the first level meets the promise for ${link.name}`, () => {
    const { player, over } = connect(link, {
      size: { columns: 160, rows: 48 },
      document: openDocument().document,
    });
    player.keepTurning();
    over(1200);
    assertMeets(over(link === SLOW ? 4000 : 2000), link);
  });
}

test('the first frame and a resize keep to the budget of a slow link', () => {
  const { clock, player } = connect(SLOW, { size: { columns: 160, rows: 48 } });
  clock.advance(2000);
  player.session.resize({ columns: 200, rows: 60 });
  clock.advance(2000);
  const late = player.frames.filter(({ sentAt, shownAt }) => shownAt < Infinity && shownAt - sentAt >= 330);
  assert.deepEqual(late, []);
});

test('compression buys quality, and the plain first frames do not fool the pacer', () => {
  const [plain, packed] = [false, true].map((compresses) => {
    const { player, over } = connect({ ...SLOW, compresses }, { size: { columns: 160, rows: 48 } });
    player.keepTurning();
    const { lag } = over(3000);
    return { ...over(2000), lag };
  });
  assertMeets(packed, { fps: 24, lag: SLOW.lag });
  assert.ok(packed.decibels > plain.decibels + 2);
});

test('at rest the picture becomes exact, and then nothing is sent', () => {
  const { clock, player } = connect(MIDDLING);
  clock.advance(7000);
  const { bytes } = player;
  clock.advance(5000);
  assert.deepEqual([player.frames.at(-1).error, player.bytes], [0, bytes]);
});

test('the world keeps its speed on any link', () => {
  for (const link of [LOCAL, SLOW]) {
    const { clock, player } = connect(link);
    clock.advance(3001);
    player.send('\x1b[1;1:1C');
    clock.advance(1000);
    player.send('\x1b[1;1:3C');
    clock.advance(500);
    assert.equal(player.session.client.screen.state().angle, 120);
  }
});

test('it follows a link that slows down, and one that speeds up', () => {
  const { player, over, settings } = connect(FAST);
  player.keepTurning();
  over(2000);
  Object.assign(settings, SLOW);
  over(4000);
  assertMeets(over(3000), SLOW);
  Object.assign(settings, FAST);
  over(1000);
  const result = over(2000);
  assertMeets(result, FAST);
  assert.ok(result.decibels >= 40);
});

test('little piles up in a stall, and play is normal a second after it', () => {
  const { clock, player, over, settings } = connect(MIDDLING);
  player.keepTurning();
  over(2000);
  const { bytes } = player;
  settings.stalledUntil = clock.now() + 10_000;
  over(10_000);
  assert.ok(player.bytes - bytes < 60_000);
  over(1000);
  assertMeets(over(2000), MIDDLING);
});

test('jitter does not starve the picture', () => {
  const random = new Random(5);
  const { player, over } = connect({ ...FAST, jitter: () => random.next() * 30 });
  player.keepTurning();
  over(2000);
  const result = over(4000);
  assertMeets(result, { fps: 24, lag: 200 });
  assert.ok(result.decibels > 36, String(result.decibels));
});

test('a slow local terminal is paced like a slow link', () => {
  const { player, over } = connect({ megabits: 3, roundTrip: 0 });
  player.keepTurning();
  over(1000);
  assertMeets(over(3000), { fps: 29, lag: 85 });
});

function answering(answers) {
  return (bytes, reply, shown) => {
    answerQueries(bytes.toString('latin1'), (text) => answers() && reply(text));
    shown();
  };
}

test('it plays when a fifth of the replies are lost', () => {
  const random = new Random(9);
  const { player, over } = connect(MIDDLING, { terminal: answering(() => random.next() > 0.2) });
  player.keepTurning();
  over(2000);
  assertMeets(over(4000), { fps: 20, lag: 260 });
});

test('it plays when replies never come, or stop coming', () => {
  for (let left of [0, 30]) {
    const { player, over } = connect(FAST, { terminal: answering(() => left-- > 0) });
    player.keepTurning();
    over(4000);
    assertMeets(over(2000), { fps: 24, lag: 140 });
  }
});

test('--fps caps the rate, and --exact gives up frames rather than pixels or lag', () => {
  const capped = connect(LOCAL, { options: { fps: 24 } });
  capped.player.keepTurning();
  capped.over(500);
  assert.ok(Math.abs(capped.over(3000).fps - 24) < 0.5);
  const exact = connect(FAST, { options: { exact: true } });
  exact.player.keepTurning();
  exact.over(1500);
  const result = exact.over(3000);
  assert.ok(result.decibels === Infinity && result.lag < 250, JSON.stringify(result));
});

test('no frame is queued behind one that the host has not sent', () => {
  const { clock, player } = connect(LOCAL);
  const write = player.write.bind(player);
  player.write = (bytes, done) => write(bytes, done && (() => {}));
  player.keepTurning();
  clock.advance(1000);
  assert.equal(player.frames.length, 2);
});

test('a sequence split by a slow link is not taken for Esc, and Esc alone is', () => {
  const { clock, player } = connect(SLOW);
  clock.advance(3000);
  player.send('\x1b');
  clock.advance(90);
  player.send('[C');
  clock.advance(1500);
  assert.ok(player.quits === 0 && player.session.client.screen.state().angle > 0);
  player.send('\x1b');
  clock.advance(450);
  assert.equal(player.quits, 1);
});

test('keys that repaint the screen build nothing until a frame is due', () => {
  const { clock, player } = connect(LOCAL);
  clock.advance(100);
  player.session.receive(Buffer.from('c\x0cf'.repeat(101)));
  assert.equal(player.session.stream.madeEncoder, undefined);
  clock.advance(500);
  assert.deepEqual([player.session.stream.options.colorMode, player.frames.at(-1).error], ['256', 0]);
});

test('F shows the figures of the link', () => {
  const { clock, player } = connect(MIDDLING);
  player.keepTurning();
  clock.advance(2000);
  player.send('f');
  clock.advance(700);
  assert.match(
    player.session.stream.encoder.shown.lines()[0],
    /\d+ fps · \d+ kB\/s · 8\d ms round trip · [\d.]+ dB/,
  );
});

test('asking whether a frame may go changes nothing', () => {
  const pacer = new Pacer(SMALL, 60);
  pacer.frameSent(1000, 0, 0);
  const before = structuredClone(pacer);
  assert.deepEqual([pacer.mayFrame(1), pacer.mayFrame(60_000)], [false, true]);
  assert.deepEqual(structuredClone(pacer), before);
});
