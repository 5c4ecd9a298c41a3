import { mkdirSync, writeFileSync } from 'node:fs';
import { basename, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { openDocument } from '../../src/app/open.ts';
import { systemClock } from '../../src/cli/system-clock.ts';
import { writePng } from '../../src/formats/images/png.ts';
import { Script } from '../../src/replay/script.ts';
import { Emulator } from '../support/emulator.ts';
import { bitmap } from '../support/files.ts';
import { LINKS, RemotePlayer } from '../support/simulated-link.ts';
import { printTable } from './table.ts';

const SIZE = { columns: 160, rows: 48 };
const SETTLE_MS = 1500;
const MEASURE_MS = 10_000;

/** Turns on the spot in each script's scene, in real time, with a real emulator at the far end. */
export async function benchLinks(files, picturesFolder) {
  const rows = [];
  for (const scene of new Set(files.map((file) => new Script(file).settings.scene))) {
    const { document } = openDocument(scene);
    const name = basename(scene ?? 'keep.cub');
    for (const link of LINKS) {
      const emulator = new Emulator(SIZE, (reply) => player.send(reply));
      const player = new RemotePlayer(systemClock, document, SIZE, link, (bytes, _reply, shown) =>
        emulator.terminal.write(bytes, shown),
      );
      player.keepTurning();
      await sleep(SETTLE_MS);
      const summarise = player.measure();
      await sleep(MEASURE_MS);
      const { fps, lag, decibels, megabits } = summarise();
      if (picturesFolder) savePicture(emulator, picturesFolder, `${name}-${link.megabits}.png`);
      player.stopTurning();
      player.loop.stop();
      player.session.release();
      rows.push({
        scene: name,
        link: link.name,
        'frames a second': fps.toFixed(1),
        'lag ms, 95th percentile': lag.toFixed(0),
        dB: decibels.toFixed(1),
        'Mbit/s used': megabits.toFixed(2),
      });
    }
  }
  printTable('Turning at 160x48 through a link', rows);
}

function savePicture(emulator, folder, name) {
  const { top, bottom } = emulator.cells();
  const picture = bitmap(
    SIZE.columns,
    2 * SIZE.rows,
    (x, y) => (y % 2 ? bottom : top)[(y >> 1) * SIZE.columns + x],
  );
  mkdirSync(folder, { recursive: true });
  writeFileSync(join(folder, name), writePng(picture.enlarge(4)));
}
