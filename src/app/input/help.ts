import type { Controls } from '../screens/screen.ts';
import { FREE_CAMERA_HELP } from './game-controls.ts';
import type { Keymap } from './keymap.ts';

export interface HelpOptions {
  readonly isGame?: boolean | undefined;
  readonly isServed?: boolean;
  readonly mouseSteers?: boolean;
}

/** Every key that works, by the label on the player's keyboard. It has to fit in 60x18. */
export function helpTable(
  { help, quitKey }: Controls,
  keymap: Keymap,
  { isGame, isServed, mouseSteers }: HelpOptions,
): (readonly [string, string])[] {
  const rows: Controls['help'] = [
    ...help
      .filter((row) => !isServed || row !== FREE_CAMERA_HELP)
      .map((row) =>
        mouseSteers && row[0] === 'mouse drag' ? (['mouse', 'turn; left fires, right walks'] as const) : row,
      ),
    ...(isServed ? [['T', 'chat'] as const] : []),
    ['G', 'half blocks or fine glyphs'],
    ['C', '24-bit or 256 colours'],
    ['F', 'frame rate and link figures'],
    ['?', 'this help'],
    quitKey ? ['Esc  Q', 'quit'] : ['Esc  P', isGame ? 'menu, to pause or quit' : 'quit, menu'],
  ];
  return rows.map(([keys, job]) => [keymap.relabel(keys), job]);
}
