import type { Cells } from '../../../terminal/cells.ts';
import { truncate, wrap } from '../../../terminal/kit.ts';
import { cellText } from '../../../terminal/text.ts';
import { FULL_HEALTH } from '../../../world/actors/player.ts';
import { ACCENT, ALARM, INK, PAPER, writeBox, writeCentred } from '../panels.ts';
import type { Hud, Phrase } from './hud.ts';

const HEALTHY = 0x7ee081;
const ARMORED = 0x8fc1ff;
const LOW = { health: 30, shots: 3 };
const BAR_LENGTH = { health: 10, boss: 24 };
/** A window narrower than this has no health bar. */
const LEAST_COLUMNS_FOR_BAR = 50;
const FEED_LINES = 3;
/** The rows below this are the client's, for chat and banners. */
const CAPTION_ROWS_UP = 4;

export function writeHud(cells: Cells, hud: Hud): void {
  const { notice, boss, feed, box, caption } = hud;
  writeStatus(cells, hud);
  if (boss) writeCentred(cells, 0, `${boss.name} ${bar(boss.share, BAR_LENGTH.boss)}`, ALARM);
  for (const [i, phrases] of feed.slice(-FEED_LINES).entries()) {
    writePhrases(cells, cells.columns - lengthOf(phrases) - 2, 2 + i, [
      { text: ' ' },
      ...phrases,
      { text: ' ' },
    ]);
  }
  for (const [i, line] of (notice === undefined ? [] : wrap(cellText(notice), cells.columns - 2)).entries()) {
    writeCentred(cells, Math.min(1, cells.rows - 1) + i, line, INK);
  }
  if (caption !== undefined) {
    writeCentred(cells, cells.rows - CAPTION_ROWS_UP, truncate(caption, cells.columns - 2), ACCENT);
  }
  if (box) writeBox(cells, box.title, box.rows, box.footer);
}

/** The bottom row. A narrow window gets the fullest form that fits. */
function writeStatus(cells: Cells, { health, armor, weapon, keys, score }: Hud): void {
  const left = (hasBar: boolean, hasNames: boolean): Phrase[] => {
    const phrases: Phrase[] = [];
    if (health !== undefined) {
      const gauge = hasBar ? `${bar(health / FULL_HEALTH, BAR_LENGTH.health)} ` : '';
      phrases.push({
        text: ` ♥ ${String(health).padStart(3)} ${gauge}`,
        color: health > LOW.health ? HEALTHY : ALARM,
      });
    }
    if (armor > 0) phrases.push({ text: hasNames ? ` armour ${armor} ` : `+${armor} `, color: ARMORED });
    if (weapon) {
      const text = [hasNames || weapon.shots === undefined ? weapon.name : 'ammo', weapon.shots ?? ''].join(
        ' ',
      );
      phrases.push({ text: ` ${text.trim()} `, color: (weapon.shots ?? Infinity) > LOW.shots ? INK : ALARM });
    }
    return phrases;
  };
  const right = (...items: (string | undefined)[]): string => {
    const text = items.filter(Boolean).join(' · ');
    return text && ` ${text} `;
  };
  const eachKey = keys.map((key) => `${key} key`);
  const allKeys = keys.length > 1 ? `${keys.join(' ')} keys` : eachKey[0];
  const forms: [Phrase[], string][] = [
    [left(cells.columns >= LEAST_COLUMNS_FOR_BAR, true), right(...eachKey, score)],
    [left(cells.columns >= LEAST_COLUMNS_FOR_BAR, true), right(allKeys ?? score)],
    [left(false, true), right(allKeys ?? score)],
    [left(false, false), right(allKeys ?? score)],
  ];
  const [phrases, text] =
    forms.find(([a, b]) => lengthOf(a) + b.length <= cells.columns) ?? forms[forms.length - 1];
  cells.write(cells.columns - text.length, cells.rows - 1, text, ACCENT, PAPER);
  writePhrases(cells, 0, cells.rows - 1, phrases);
}

function writePhrases(cells: Cells, column: number, row: number, phrases: readonly Phrase[]): void {
  for (const [i, { text, color = INK }] of phrases.entries()) {
    cells.write(column + lengthOf(phrases.slice(0, i)), row, text, color, PAPER);
  }
}

const lengthOf = (phrases: readonly Phrase[]): number =>
  phrases.reduce((sum, { text }) => sum + text.length, 0);

function bar(share: number, length: number): string {
  const filled = Math.ceil(length * Math.min(1, share));
  return '■'.repeat(filled) + '·'.repeat(length - filled);
}
