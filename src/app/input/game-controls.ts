import { bind, type Controls, type Hint } from '../screens/screen.ts';
import { WEAPON_ACTIONS } from './actions.ts';

export const FREE_CAMERA_HELP = ['V  X Z', 'free camera; rise, sink'] as const;

/** C, F, G, P and T are not free: the session takes them on every screen. */
export const GAME_CONTROLS: Controls = {
  bindings: bind({
    forward: 'w up',
    back: 's down',
    'strafe-left': 'a',
    'strafe-right': 'd',
    'turn-left': 'left j',
    'turn-right': 'right l',
    'look-up': 'i page-up',
    'look-down': 'k page-down',
    use: 'e enter',
    fire: 'space',
    run: 'r',
    ...Object.fromEntries(WEAPON_ACTIONS.map((action, i) => [action, String(i + 1)])),
    fly: 'v',
    rise: 'x',
    sink: 'z',
    map: 'm',
    scores: 'tab',
  }),
  placed: 'wasdijklxz',
  help: [
    ['W S  ↑ ↓', 'walk'],
    ['A D', 'strafe'],
    ['← →  J L', 'turn'],
    ['I K  PgUp PgDn', 'look up and down'],
    ['mouse drag', 'look around'],
    ['R', 'run, or walk again'],
    ['E  Enter', 'use'],
    ['Space', 'fire'],
    ['1-9  wheel', 'weapon'],
    ['M  Tab', 'map, scores'],
    FREE_CAMERA_HELP,
  ],
};

/** Up to this width, fine glyphs make enough of a difference to be worth a mention. */
const SMALL_WINDOW_COLUMNS = 120;

interface HintOptions {
  readonly relabel?: (keys: string) => string;
  readonly offersGlyphs?: boolean;
  readonly offersChat?: boolean;
  /** What Esc does. */
  readonly escape?: string;
}

/** Says as much as fits. */
export function gameHint(options: HintOptions = {}): Hint {
  const { relabel = (keys): string => keys, offersGlyphs, offersChat, escape } = options;
  return (columns, isArmed) => {
    const walk = `${relabel('W A S D').replaceAll(' ', '')} walk`;
    const turn = '←→ turn';
    const fire = isArmed && 'Space fire';
    const use = relabel('E use');
    const chat = offersChat && relabel('T chat');
    const glyphs = offersGlyphs && columns <= SMALL_WINDOW_COLUMNS && relabel('G sharper');
    const leave = escape && `Esc ${escape}`;
    let parts = [walk, turn, fire, use, chat, glyphs, '? help', leave].filter(Boolean);
    for (const spare of [use, chat, fire, turn, leave, glyphs, walk]) {
      if (parts.join(' · ').length + 2 > columns) parts = parts.filter((part) => part !== spare);
    }
    return parts.join(' · ');
  };
}

/** What a screen opens with, until its session knows better. */
export const DEFAULT_HINT: Hint = gameHint();
