import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { VirtualClock } from '../../src/app/clock.ts';
import { openDocument } from '../../src/app/open.ts';
import { systemClock } from '../../src/cli/system-clock.ts';
import { bundledPath } from '../../src/formats/bundled.ts';
import { writePng } from '../../src/formats/images/png.ts';
import { screenshot } from '../../src/replay/export/raster.ts';
import { Script } from '../../src/replay/script.ts';
import { Emulator } from '../support/emulator.ts';
import { answerQueries, LINKS, RemotePlayer } from '../support/simulated-link.ts';
import { RELEASE, releaseModule } from './release.ts';
import { printTable } from './table.ts';

const SIZE = { columns: 160, rows: 48 };
const SETTLE_MS = 1500;
const MEASURE_MS = 6000;
const VERSIONS = {
  [RELEASE.version]: {
    ...(await releaseModule('src/app/open.ts')),
    ...(await releaseModule('test/support/simulated-link.ts')),
  },
  today: { openDocument, RemotePlayer },
};

/** Walks to and fro, for times that no frame rate divides. */
function keepWalking(player, count = 0) {
  const [down, up] = count % 2 ? ['B', 'A'] : ['A', 'B'];
  player.press(`\x1b[1;1:3${up}\x1b[1;1:1${down}`);
  player.clock.after(count % 2 ? 811 : 907, () => keepWalking(player, count + 1));
}

const MOTIONS = { turning: (player) => player.keepTurning(), walking: keepWalking };

/** On a virtual clock, so that the figures are the same on any machine. */
async function playSlowLink(version, scene, link, move, picture) {
  const clock = new VirtualClock();
  const received = [];
  const { document } = version.openDocument(scene);
  const player = new version.RemotePlayer(clock, document, SIZE, link, (bytes, reply, shown) => {
    received.push(bytes);
    answerQueries(bytes.toString('latin1'), reply);
    shown();
  });
  move(player);
  clock.advance(SETTLE_MS);
  const summarise = player.measure();
  clock.advance(MEASURE_MS);
  if (picture) {
    const emulator = new Emulator(SIZE);
    await emulator.write(Buffer.concat(received));
    writeFileSync(picture, writePng(screenshot(emulator.cells(), 4)));
  }
  return summarise();
}

async function compareSlowLinks(scenes, picturesFolder) {
  const rows = [];
  if (picturesFolder) mkdirSync(picturesFolder, { recursive: true });
  for (const scene of scenes) {
    for (const link of LINKS.slice(-2)) {
      for (const [motion, move] of Object.entries(MOTIONS)) {
        const results = [];
        for (const [name, version] of Object.entries(VERSIONS)) {
          const picture = `${basename(scene, '.cub')}-${link.megabits}-${motion}-${name}.png`;
          results.push(
            await playSlowLink(version, scene, link, move, picturesFolder && join(picturesFolder, picture)),
          );
        }
        const both = (field, digits) => results.map((result) => result[field].toFixed(digits)).join(' → ');
        rows.push({
          scene: basename(scene),
          link: link.name,
          motion,
          'frames a second': both('fps', 1),
          'lag ms, 95th percentile': both('lag', 0),
          dB: both('decibels', 1),
          gain: (results[1].decibels - results[0].decibels).toFixed(1),
        });
      }
    }
  }
  printTable(`Slow links at 160x48, ${RELEASE.version} → today`, rows);
}

/** In real time, with a real emulator at the far end, so that the time to draw and to parse counts too. */
async function playInRealTime(scene) {
  const rows = [];
  for (const link of LINKS) {
    const emulator = new Emulator(SIZE, (reply) => player.send(reply));
    const player = new RemotePlayer(
      systemClock,
      openDocument(scene).document,
      SIZE,
      link,
      (bytes, _reply, shown) => emulator.terminal.write(bytes, shown),
    );
    player.keepTurning();
    await sleep(SETTLE_MS);
    const summarise = player.measure();
    await sleep(MEASURE_MS);
    const { fps, lag, decibels, megabits } = summarise();
    player.stopTurning();
    player.loop.stop();
    player.session.release();
    rows.push({
      link: link.name,
      'frames a second': fps.toFixed(1),
      'lag ms, 95th percentile': lag.toFixed(0),
      dB: decibels.toFixed(1),
      'Mbit/s used': megabits.toFixed(2),
    });
  }
  printTable(`Turning in ${basename(scene)} at 160x48, in real time`, rows);
}

export async function benchLinks(files, picturesFolder) {
  const scenes = [
    ...new Set(files.map((file) => new Script(file).settings.scene ?? bundledPath('maps/keep.cub'))),
  ];
  await compareSlowLinks(scenes, picturesFolder);
  await playInRealTime(scenes.at(-1));
}
