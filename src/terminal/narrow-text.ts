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

/** Leaves only ASCII in the text, for a terminal that may give any other character two cells. */
export function keepToAscii({ text }: Cells): void {
  for (let cell = 0; cell < text.length; cell++) {
    if (text[cell] > 0x7e) text[cell] = standIn(String.fromCharCode(text[cell])).charCodeAt(0);
  }
}
