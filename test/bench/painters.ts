import { readFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { Writable } from 'node:stream';
import { deflateSync } from 'node:zlib';
import termkit from 'terminal-kit';
import { squaredDistance } from '../../src/image/color.ts';
import { Random } from '../../src/math/random.ts';
import { Framebuffer } from '../../src/render/framebuffer.ts';
import { screenshot } from '../../src/replay/export/raster.ts';
import { run } from '../../src/replay/runner.ts';
import { Script } from '../../src/replay/script.ts';
import { Cells } from '../../src/terminal/cells.ts';
import { Encoder } from '../../src/terminal/encoding/encoder.ts';
import { supersamplingFor } from '../../src/terminal/encoding/glyphs.ts';
import { folder } from '../support/files.ts';
import { decibelsFromTracer } from '../support/ray-tracer.ts';
import { decibels, percentile } from '../support/simulated-link.ts';
import { RELEASE, releaseModule } from './release.ts';
import { median, printTable, whole } from './table.ts';

const ROUNDS = 3;
const LOSSY = { colorMode: 'truecolor', exact: false };
const TODAY = { run, Script, Encoder };
const RELEASED = {
  ...(await releaseModule('src/replay/runner.ts')),
  ...(await releaseModule('src/replay/script.ts')),
  ...(await releaseModule('src/terminal/encoder.ts')),
};
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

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
  return {
    meanSquaredError: () => 0,
    encode({ top, bottom, text }) {
      written = [];
      for (let at = 0; at < top.length; at++) {
        const attr = { color: channels(top[at]), bgColor: channels(bottom[at]) };
        buffer.put(
          { x: at % columns, y: Math.floor(at / columns), attr },
          text[at] ? String.fromCharCode(text[at]) : '▀',
        );
      }
      buffer.draw({ delta: true });
      return written;
    },
  };
}

export const PAINTERS = {
  kit: terminalKitPainter,
  released: (size) => new RELEASED.Encoder(size, LOSSY),
  exact: (size) => new Encoder(size, { ...LOSSY, exact: true }),
  lossy: (size) => new Encoder(size, LOSSY),
};

/** Plays a script through one painter. Times are milliseconds, and all figures are for a frame. */
export function measure(file, makePainter, { version = TODAY, settings, glyphs, counts = true } = {}) {
  const [draws, paints, errors, output] = [[], [], [], []];
  const script = new version.Script(file);
  Object.assign(script.settings, settings);
  let [painter, lastCells, lastVersion] = [];
  version.run(script, false, {
    afterTick(client) {
      if (client.cells !== lastCells) painter = makePainter((lastCells = client.cells));
      if (glyphs) client.glyphs = glyphs;
      const moved = client.version !== lastVersion;
      lastVersion = client.version;
      const start = performance.now();
      const cells = client.compose();
      const composed = performance.now();
      const bytes = painter.encode(cells, { drift: moved ? client.screen.drift : undefined });
      paints.push(performance.now() - composed);
      draws.push(composed - start);
      if (!counts) return;
      output.push(Buffer.from(Array.isArray(bytes) ? bytes.join('') : bytes));
      errors.push(painter.meanSquaredError());
    },
  });
  const stream = Buffer.concat(output);
  const frames = paints.map((time, i) => time + draws[i]);
  return {
    paint: mean(paints),
    frame: mean(frames),
    slowFrame: percentile(frames, 0.99),
    bytes: stream.length / paints.length,
    get zipped() {
      return deflateSync(stream).length / paints.length;
    },
    decibels: decibels(mean(errors)),
    worstDecibels: decibels(Math.max(...errors)),
  };
}

/** For a plain scene: how near every 60th frame is to 8x8 traced rays a pixel. */
function antiAliasing(file) {
  const script = new Script(file);
  const errors = [];
  let ticks = 0;
  run(script, false, {
    afterTick(client) {
      const { match, player } = client.screen;
      const level = match?.world.level;
      if (ticks++ % 60 > 0 || !level || level.things.length + level.lights.length > 0) return;
      const eye = { x: player.x, y: player.y, z: player.viewZ, angle: player.angle, pitch: player.pitch };
      errors.push(
        65_025 / 10 ** (decibelsFromTracer(client.picture(), match.world, eye, script.settings.fov) / 10),
      );
    },
  });
  return errors.length > 0 ? decibels(mean(errors)).toFixed(1) : '';
}

/** Every painter gets the same cells, except for the release's whole frame, which it draws itself. */
export function benchPainters(files, rounds = ROUNDS) {
  const [byteRows, zlibRows, timeRows] = [[], [], []];
  for (const file of files) {
    const { kit, released, exact, lossy } = Object.fromEntries(
      Object.entries(PAINTERS).map(([name, painter]) => [name, measure(file, painter)]),
    );
    // Rounds take turns, so that a noisy moment hits every painter alike.
    const timed = Array.from({ length: rounds }, () => ({
      released: measure(file, PAINTERS.released, { version: RELEASED, counts: false }),
      exact: measure(file, PAINTERS.exact, { counts: false }),
      lossy: measure(file, PAINTERS.lossy, { counts: false }),
    }));
    const { columns, rows } = new Script(file).settings.size;
    const workload = `${basename(file, '.replay')} ${columns}x${rows}`;
    const fewer = (bytes, than, digits = 1) => `${whole(bytes)} (${(than / bytes).toFixed(digits)}x)`;
    const faster = (painter, field) => {
      const time = median(timed.map((round) => round[painter][field]));
      return `${time.toFixed(2)} (${(kit.paint / time).toFixed(1)}x)`;
    };
    byteRows.push({
      workload,
      'terminal-kit': whole(kit.bytes),
      [RELEASE.version]: fewer(released.bytes, kit.bytes),
      exact: fewer(exact.bytes, kit.bytes),
      default: fewer(lossy.bytes, kit.bytes),
      'dB, mean and worst': `${lossy.decibels.toFixed(1)}, ${lossy.worstDecibels.toFixed(1)}`,
    });
    zlibRows.push({
      workload,
      'terminal-kit': whole(kit.zipped),
      [RELEASE.version]: whole(released.zipped),
      default: fewer(lossy.zipped, released.zipped, 2),
    });
    timeRows.push({
      workload,
      'terminal-kit paints': kit.paint.toFixed(2),
      [`${RELEASE.version} encode`]: faster('released', 'paint'),
      [`${RELEASE.version} frame`]: faster('released', 'frame'),
      'exact encode': faster('exact', 'paint'),
      'exact frame': faster('exact', 'frame'),
      'default encode': faster('lossy', 'paint'),
      'default frame': faster('lossy', 'frame'),
      'anti-aliasing dB': antiAliasing(file),
    });
  }
  printTable('Bytes a frame, against terminal-kit', byteRows);
  printTable(`Bytes a frame after zlib, against ${RELEASE.version}`, zlibRows);
  printTable("Milliseconds a frame, against terminal-kit's painting alone", timeRows);
}

/** Two seconds of walking and turning, different for each seed. */
function randomRoute(seed) {
  const random = new Random(seed);
  const turn = () => (random.next() < 0.5 ? 'turn-left' : 'turn-right');
  const moves = [turn(), 'forward', `forward+${turn()}`, 'forward'];
  return moves.map((move) => `hold ${move} ${random.between(20, 40)}`).join('\n');
}

/** One scene from each project of the corpus that HALFCAST_CORPUS names, along a random route. */
export function benchCorpus(corpus) {
  if (!corpus) {
    return console.log('\nSet HALFCAST_CORPUS to a folder that holds expected.tsv, to measure its scenes.');
  }
  const scenes = readFileSync(join(corpus, 'expected.tsv'), 'utf8')
    .split('\n')
    .map((row) => row.split('\t'))
    .filter(([, kind, verdict]) => kind === 'cub' && verdict === 'ok');
  const byProject = new Map(scenes.map(([path]) => [path.split('/')[1], join(corpus, path)]));
  const results = [...byProject.values()].map((scene, seed) => {
    const file = folder({
      route: `halfcast-replay 1\nscene "${scene}"\nsize 160x48\n${randomRoute(seed)}\n`,
    })('route');
    return ['kit', 'released', 'lossy'].map((painter) => measure(file, PAINTERS[painter]));
  });
  const row = (figure, of) => {
    const values = results.map(of);
    const [least, middle, most] = [Math.min(...values), median(values), Math.max(...values)].map((value) =>
      value.toFixed(2),
    );
    return { figure, median: middle, least, most };
  };
  printTable(`${results.length} scenes of the corpus at 160x48`, [
    row(
      `times fewer bytes than terminal-kit: ${RELEASE.version}`,
      ([kit, released]) => kit.bytes / released.bytes,
    ),
    row('the same: default', ([kit, , lossy]) => kit.bytes / lossy.bytes),
    row(
      `times fewer than ${RELEASE.version} after zlib`,
      ([, released, lossy]) => released.zipped / lossy.zipped,
    ),
    row('dB of the worst frame', ([, , lossy]) => lossy.worstDecibels),
  ]);
}

/** How near each glyph mode comes to the same view drawn 8 times as large, on every 100th frame. */
function sharpness(file, size, modes) {
  const scale = 8;
  const errors = modes.map(() => []);
  const script = new Script(file);
  let ticks = 0;
  run(script, false, {
    afterTick({ screen }) {
      if (ticks++ % 100 > 0) return;
      const large = new Framebuffer(scale * size.columns, 2 * scale * size.rows);
      screen.draw(large, true);
      for (const [i, glyphs] of modes.entries()) {
        const framebuffer = new Framebuffer(size.columns, 2 * size.rows, supersamplingFor(glyphs));
        const cells = new Cells(size);
        screen.draw(framebuffer, true);
        cells.setDrawing(framebuffer, glyphs);
        const { pixels } = screenshot(cells, scale);
        errors[i].push(mean(pixels.map((color, at) => squaredDistance(color, large.picture.pixels[at]))) / 3);
      }
    },
  });
  return errors.map((list) => decibels(mean(list)));
}

export function benchGlyphs(files) {
  const size = { columns: 80, rows: 24 };
  const modes = ['half', 'fine'];
  const rows = files.flatMap((file) =>
    sharpness(file, size, modes).map((sharp, i) => {
      const result = measure(file, PAINTERS.lossy, { settings: { size }, glyphs: modes[i] });
      return {
        workload: basename(file, '.replay'),
        glyphs: modes[i],
        'dB against 8x': sharp.toFixed(2),
        'bytes a frame': whole(result.bytes),
        'ms a frame': result.frame.toFixed(2),
        '99th percentile': result.slowFrame.toFixed(2),
      };
    }),
  );
  printTable('Glyphs at 80x24', rows);
}
