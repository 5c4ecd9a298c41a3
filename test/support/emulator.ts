import assert from 'node:assert/strict';
import xterm from '@xterm/headless';
import { Cells, UNKNOWN } from '../../src/terminal/cells.ts';
import { GLYPHS, INVERSE_GLYPHS, INVERTED } from '../../src/terminal/encoding/glyphs.ts';

const CUBE = [0, 95, 135, 175, 215, 255];

function paletteColor(index) {
  if (index >= 232) return 0x010101 * (8 + 10 * (index - 232));
  const place = index - 16;
  return (CUBE[Math.floor(place / 36)] << 16) | (CUBE[Math.floor(place / 6) % 6] << 8) | CUBE[place % 6];
}

/** A real terminal emulator, read back as the cells that a person would see. */
export class Emulator {
  constructor({ columns, rows }, onReply = () => {}) {
    this.terminal = new xterm.Terminal({ cols: columns, rows, allowProposedApi: true, logLevel: 'off' });
    this.terminal.onData(onReply);
  }

  /** The bytes are copied, because the encoder reuses its buffer. */
  write(data) {
    return new Promise((resolve) => this.terminal.write(Buffer.from(data), resolve));
  }

  resize({ columns, rows }) {
    this.terminal.resize(columns, rows);
  }

  text() {
    const buffer = this.terminal.buffer.active;
    return Array.from({ length: buffer.length }, (_, row) =>
      buffer.getLine(row).translateToString(true),
    ).join('\n');
  }

  cells({ columns, rows } = { columns: this.terminal.cols, rows: this.terminal.rows }) {
    const cells = new Cells({ columns, rows });
    const buffer = this.terminal.buffer.active;
    for (let at = 0; at < columns * rows; at++) {
      const cell = buffer.getLine(buffer.baseY + Math.floor(at / columns)).getCell(at % columns);
      const color = (value, isRgb, isDefault) => (isDefault ? UNKNOWN : isRgb ? value : paletteColor(value));
      const ink = color(cell.getFgColor(), cell.isFgRGB(), cell.isFgDefault());
      const paper = color(cell.getBgColor(), cell.isBgRGB(), cell.isBgDefault());
      const character = cell.getChars() || ' ';
      const code = character.charCodeAt(0);
      const [upright, inverse] = [GLYPHS.indexOf(code), INVERSE_GLYPHS.indexOf(code)];
      [cells.top[at], cells.bottom[at]] =
        character === ' ' ? [paper, paper] : inverse >= 0 ? [paper, ink] : [ink, paper];
      if (upright >= 0) cells.shape[at] = upright;
      else if (inverse >= 0) cells.shape[at] = inverse + INVERTED;
      else if (character !== ' ') cells.text[at] = code;
    }
    return cells;
  }

  /** Whether every mode that the game sets is off again. */
  get isRestored() {
    const { modes, buffer, _core } = this.terminal;
    const isPlain = modes.wraparoundMode && modes.mouseTrackingMode === 'none' && !modes.sendFocusMode;
    return isPlain && buffer.active.type === 'normal' && !_core.coreService.isCursorHidden;
  }
}

/** Checks each cell that `meant` claims to know. A blank of text looks like a plain cell of its paper. */
export function assertShows(seen, meant) {
  for (let at = 0; at < meant.text.length; at++) {
    if (meant.top[at] === UNKNOWN) continue;
    const expected =
      meant.text[at] === 0x20
        ? [meant.bottom[at], meant.bottom[at], 0, 0]
        : [meant.top[at], meant.bottom[at], meant.text[at], meant.shape[at]];
    const actual = [seen.top[at], seen.bottom[at], seen.text[at], seen.shape[at]];
    if (actual.every((value, i) => value === expected[i])) continue;
    assert.deepEqual(actual, expected, `column ${at % meant.columns}, row ${Math.floor(at / meant.columns)}`);
  }
}
