import { average } from '../image/color.ts';
import type { Cells } from './cells.ts';

const STAND_INS: Readonly<Record<string, string>> = {
  '─': '-',
  '│': '|',
  '←': '<',
  '→': '>',
  '↑': '^',
  '↓': 'v',
  '·': '.',
  '…': '.',
  '×': 'x',
  '■': '#',
  '♥': '+',
  '°': ' ',
};

function standIn(character: string): string {
  const bare = character.normalize('NFD')[0];
  return STAND_INS[character] ?? (bare <= '~' ? bare : /[\u2500-\u257f]/.test(character) ? '+' : '?');
}

/** Leaves only ASCII, for a terminal that gives other characters two cells: one colour a cell, and plain text. */
export function keepToAscii({ text, top, bottom }: Cells): void {
  for (let cell = 0; cell < text.length; cell++) {
    if (text[cell] === 0) {
      top[cell] = bottom[cell] = average(top[cell], top[cell], bottom[cell], bottom[cell]);
    } else if (text[cell] > 0x7e) text[cell] = standIn(String.fromCharCode(text[cell])).charCodeAt(0);
  }
}
