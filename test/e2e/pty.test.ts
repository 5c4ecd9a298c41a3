import assert from 'node:assert/strict';
import { appendFileSync, readFileSync, writeFileSync } from 'node:fs';
import { describe, test } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { runScript } from '../../src/index.ts';
import { folder, png, ROOM, sceneFile, TEXTURED_KEYS } from '../support/files.ts';
import { buildHalfcast, needs, shellWords, start, until } from '../support/pty.ts';

const HALFCAST = buildHalfcast();
const room = sceneFile(`ZZ ./a.xpm\n${TEXTURED_KEYS}${ROOM}`);

/** Windows has no signals, job control or stty. */
const POSIX = needs('bash', 'stty', 'ps');

function isAlive(pid) {
  try {
    return process.kill(pid, 0);
  } catch {
    return false;
  }
}

/** Runs the program under a shell that says afterwards whether the line settings are as they were. */
async function startWatched(context, command) {
  const script = `before=$(stty -g); sh -c 'echo "pid $$"; exec "$@"' - ${shellWords(command)}; code=$?; [ "$before" = "$(stty -g)" ] && echo "same $code"`;
  const run = start(context, ['sh', '-c', script]);
  await run.shows('? help');
  return { run, pid: Number(/pid (\d+)/.exec(run.output)[1]) };
}

async function assertRestored(run, code) {
  await run.ended();
  assert.ok(run.emulator.isRestored);
  assert.doesNotMatch(run.emulator.text(), /\^\[/);
  assert.match(run.emulator.text().replaceAll('\n', ''), new RegExp(`unknown key.*same ${code}\\b`));
}

describe('in a real pty', { concurrency: 2 }, () => {
  for (const [name, key] of Object.entries({ Esc: '\x1b', 'Ctrl-C': '\x03' })) {
    test(`${name} leaves the terminal as it was, with the warnings readable`, POSIX, async (context) => {
      const { run } = await startWatched(context, [...HALFCAST, room]);
      run.type(key);
      await assertRestored(run, 0);
    });
  }

  for (const [signal, code] of Object.entries({ SIGTERM: 143, SIGHUP: 129 })) {
    test(`so does ${signal}`, POSIX, async (context) => {
      const { run, pid } = await startWatched(context, [...HALFCAST, room]);
      process.kill(pid, signal);
      await assertRestored(run, code);
    });
  }

  test('so does a crash, and its error stays on the screen', POSIX, async (context) => {
    const bomb = 'data:text/javascript,process.on("SIGUSR2",()=>{throw Error("planted")})';
    const { run, pid } = await startWatched(context, [
      HALFCAST[0],
      '--import',
      bomb,
      ...HALFCAST.slice(1),
      room,
    ]);
    process.kill(pid, 'SIGUSR2');
    await assertRestored(run, 1);
    assert.match(run.emulator.text(), /Error: planted/);
  });

  test('Ctrl-Z gives the shell back, and fg resumes at the new size', POSIX, async (context) => {
    const run = start(context, ['bash', '--norc', '-i']);
    run.type(`${shellWords([...HALFCAST, room])}\r`);
    await run.shows('? help');
    run.type('\x1a');
    await run.shows('Stopped');
    assert.ok(run.emulator.isRestored);
    run.resize({ columns: 100, rows: 30 });
    run.type('fg\r');
    await until(
      () =>
        run.emulator.terminal.buffer.active.type === 'alternate' && run.emulator.cells().bottom.at(-1) >= 0,
    );
    run.type('f');
    await run.shows('fps');
  });

  /** Starts the game as a job of a real shell, and stops it. */
  async function stoppedJob(context, how) {
    const run = start(context, ['bash', '--norc', '-i']);
    run.type(`set -b; sh -c 'echo "pid $$"; exec "$@"' - ${shellWords([...HALFCAST, room])}\r`);
    await run.shows('? help');
    const pid = Number(/pid (\d+)/.exec(run.output)[1]);
    context.after(() => isAlive(pid) && process.kill(pid, 'SIGKILL'));
    if (how === 'Ctrl-Z') run.type('\x1a');
    else process.kill(pid, how);
    await until(() => run.output.includes('Stopped'));
    // Replies that were on their way are now on the shell's line.
    await sleep(200);
    run.type('\x15');
    return { run, pid };
  }

  test('after SIGSTOP and fg, keys work again without Enter', POSIX, async (context) => {
    const { run } = await stoppedJob(context, 'SIGSTOP');
    const before = run.output.length;
    run.type('fg\r');
    await until(() => run.output.includes('\x1b[?1049h', before));
    run.type('?');
    await run.shows('Controls');
  });

  for (const how of ['Ctrl-Z', 'SIGSTOP']) {
    test(`after ${how}, kill %1 ends it`, POSIX, async (context) => {
      const { run, pid } = await stoppedJob(context, how);
      run.type('kill %1\r');
      await until(() => !isAlive(pid) && run.emulator.isRestored);
    });
  }

  test('the kitty protocol is switched on where it is offered, and off again', async (context) => {
    const run = start(context, [...HALFCAST, room]);
    await until(() => run.output.includes('\x1b[?u'));
    run.type('\x1b[?0u');
    await until(() => run.output.includes('\x1b[>7u'));
    run.type('\x1b[?7u\x1b[99;5u');
    assert.equal(await run.ended(), 0);
    assert.match(run.output, /\x1b\[<u.*\x1b\[\?1049l/);
  });

  test('live play with held keys, the mouse and a resize replays to the frame that was on the screen', async (context) => {
    const path = folder();
    const run = start(context, [...HALFCAST, room, '--record', path('a.replay')]);
    const recorded = (pattern) => until(() => pattern.test(readFileSync(path('a.replay'), 'utf8')));
    await run.shows('? help');
    run.type('\x1b[119;1:1u\x1b[1;1:1C');
    await recorded(/hold forward\+turn-right [2-9]\d/);
    run.type('\x1b[1;1:3C\x1b[<0;10;10M\x1b[<32;25;8M\x1b[<0;25;8m');
    await recorded(/drag 15 -2/);
    run.resize({ columns: 90, rows: 20 });
    await recorded(/resize 90x20\nhold forward \d\d/);
    run.type('\x1b[119;1:3u');
    // By then the hint has gone, and the picture has had time to become exact.
    await recorded(/wait [4-9]\d\d\n$/);
    const shown = run.emulator.cells();
    run.type('\x03');
    assert.equal(await run.ended(), 0);
    writeFileSync(
      path('end.png'),
      png(90, 40, (x, y) => (y % 2 ? shown.bottom : shown.top)[(y >> 1) * 90 + x]),
    );
    appendFileSync(path('a.replay'), 'expect frame end.png\n');
    assert.deepEqual(runScript(path('a.replay')).failures, []);
  });

  test('--record does not overwrite a file', async (context) => {
    const file = folder({ 'a.replay': 'mine' })('a.replay');
    const run = start(context, [...HALFCAST, '--record', file]);
    assert.deepEqual([await run.ended(), readFileSync(file, 'utf8')], [1, 'mine']);
    assert.match(run.output, /already exists/);
  });

  test('the demo plays itself until a key takes over', async (context) => {
    const run = start(context, [...HALFCAST, 'demo']);
    await run.shows('press a key to take over');
    run.type('f');
    const places = new Set();
    await until(() => places.add(/at [\d.,]+/.exec(run.emulator.text())?.[0]).size > 4);
    run.type('?');
    await run.shows('Controls');
    await until(() => !run.emulator.text().includes('take over'));
  });

  test('--watch shows a script, then gives its verdict', async (context) => {
    const script = folder({ 'a.replay': 'halfcast-replay 1\npress help\nwait 30\nexpect text Controls' })(
      'a.replay',
    );
    const run = start(context, [...HALFCAST, 'replay', '--watch', script]);
    assert.equal(await run.ended(), 0);
    assert.match(run.output, /Controls[^]*1 passed/);
  });
});
