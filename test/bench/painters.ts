import { basename } from 'node:path';
import { Writable } from 'node:stream';
import { deflateSync } from 'node:zlib';
import termkit from 'terminal-kit';
import { openDocument } from '../../src/app/open.ts';
import { FrameStream } from '../../src/app/session/frame-stream.ts';
import { Framebuffer } from '../../src/render/framebuffer.ts';
import { run } from '../../src/replay/runner.ts';
import { Script } from '../../src/replay/script.ts';
import { Cells } from '../../src/terminal/cells.ts';
import { decibelsFromReference } from '../support/reference-renderer.ts';
import { decibels } from '../support/simulated-link.ts';
import { median, printTable, whole } from './table.ts';

const ROUNDS = 5;

let written = [];
const sink = new Writable({
  decodeStrings: false,
  write(chunk, _encoding, done) {
    written.push(chunk);
    done();
  },
});
const terminal = termkit.createTerminal({
  stdin: sink,
  stdout: sink,
  stderr: sink,
  generic: 'xterm-truecolor',
  appId: 'xterm-truecolor',
});

/** terminal-kit's own way: `put` each cell into a ScreenBufferHD, then draw what changed. */
function terminalKitPainter({ columns, rows }) {
  Object.assign(terminal, { width: columns, height: rows });
  const buffer = new termkit.ScreenBufferHD({ dst: terminal, width: columns, height: rows });
  const channels = (color) => ({ r: color >> 16, g: (color >> 8) & 255, b: color & 255, a: 255 });
  return ({ top, bottom, text }) => {
    for (let at = 0; at < top.length; at++) {
      const attr = { color: channels(top[at]), bgColor: channels(bottom[at]) };
      buffer.put(
        { x: at % columns, y: Math.floor(at / columns), attr },
        text[at] ? String.fromCharCode(text[at]) : '▀',
      );
    }
    buffer.draw({ delta: true });
  };
}

/** Plays a script through one painter. Times are mean milliseconds a frame. */
function measure(script, painter) {
  const totals = { render: 0, paint: 0, error: 0, worstError: 0 };
  const output = [];
  let stream;
  let paint;
  let lastCells;
  let version;
  const { ticks } = run(script, false, {
    afterTick(client) {
      if (client.cells !== lastCells) {
        lastCells = client.cells;
        if (painter === 'terminal-kit') paint = terminalKitPainter(lastCells);
        else stream = new FrameStream(lastCells, { colorMode: 'truecolor', exact: painter === 'exact' });
      }
      const moved = client.version !== version;
      version = client.version;
      const start = performance.now();
      const cells = client.compose();
      const composed = performance.now();
      const bytes = paint
        ? paint(cells)
        : stream.encoder.encode(cells, { drift: moved ? client.screen.drift : undefined });
      totals.paint += performance.now() - composed;
      totals.render += composed - start;
      output.push(Buffer.from(bytes ?? written.join('')));
      written = [];
      const error = stream?.encoder.meanSquaredError() ?? 0;
      totals.error += error;
      totals.worstError = Math.max(totals.worstError, error);
    },
  });
  return {
    render: totals.render / ticks,
    paint: totals.paint / ticks,
    error: totals.error / ticks,
    worstError: totals.worstError,
    output,
  };
}

function downsampleTime({ columns, rows }) {
  const framebuffer = new Framebuffer(columns, 2 * rows);
  const cells = new Cells({ columns, rows });
  const start = performance.now();
  for (let i = 0; i < 500; i++) {
    framebuffer.downsample();
    cells.setPicture(framebuffer.picture);
  }
  return (performance.now() - start) / 500;
}

/** For a plain scene: how near every 20th frame is to 8x8 point samples a pixel. */
function antiAliasing(script) {
  const level = openDocument(script.settings.scene).document.levels?.[0];
  if (!level || level.things.length + level.lights.length > 0 || level.tiles.length > 6) return '';
  const errors = [];
  let ticks = 0;
  run(script, false, {
    afterTick(client) {
      if (ticks++ % 20 > 0) return;
      errors.push(
        65_025 /
          10 **
            (decibelsFromReference(client.picture(), level, client.screen.state(), script.settings.fov) / 10),
      );
    },
  });
  return decibels(errors.reduce((sum, error) => sum + error) / errors.length).toFixed(1);
}

export function benchPainters(files, rounds = ROUNDS) {
  const byteRows = [];
  const timeRows = [];
  for (const file of files) {
    const script = new Script(file);
    const painters = ['terminal-kit', 'exact', 'default'];
    // Rounds take turns, so that a noisy moment hits every painter alike.
    const results = Array.from({ length: rounds }, (_, round) =>
      painters.map((painter) => {
        const { output, ...result } = measure(script, painter);
        if (round > 0) return result;
        const stream = Buffer.concat(output);
        return {
          ...result,
          bytes: stream.length / output.length,
          zipped: deflateSync(stream).length / output.length,
        };
      }),
    );
    const [kit, exact, lossy] = painters.map((_, i) => ({
      ...results[0][i],
      paint: median(results.map((round) => round[i].paint)),
      frame: median(results.map((round) => round[i].render + round[i].paint)),
    }));
    const workload = `${basename(file, '.replay')} ${script.settings.size.columns}x${script.settings.size.rows}`;
    const fewer = (field, of) => `${whole(of[field])} (${(kit[field] / of[field]).toFixed(1)}x)`;
    const faster = (time) => `${time.toFixed(2)} (${(kit.paint / time).toFixed(1)}x)`;
    const downsample = downsampleTime(script.settings.size);
    byteRows.push({
      workload,
      'terminal-kit': whole(kit.bytes),
      exact: fewer('bytes', exact),
      default: fewer('bytes', lossy),
      'dB, mean and worst': `${decibels(lossy.error).toFixed(1)}, ${decibels(lossy.worstError).toFixed(1)}`,
      'terminal-kit + zlib': whole(kit.zipped),
      'default + zlib': fewer('zipped', lossy),
    });
    timeRows.push({
      workload,
      'terminal-kit paints': kit.paint.toFixed(2),
      render: (exact.frame - exact.paint - downsample).toFixed(2),
      downsample: downsample.toFixed(2),
      'exact encode': faster(exact.paint),
      'default encode': faster(lossy.paint),
      'exact frame': faster(exact.frame),
      'default frame': faster(lossy.frame),
      'anti-aliasing dB': antiAliasing(script),
    });
  }
  printTable('Bytes a frame', byteRows);
  printTable('Milliseconds a frame', timeRows);
}
