import { bind, type Controls, type Hint } from '../screens/screen.ts';
import { WEAPON_ACTIONS } from './actions.ts';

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
  help: [
    ['W S  ↑ ↓', 'walk'],
    ['A D', 'strafe'],
    ['← →  J L', 'turn'],
    ['I K  PgUp PgDn', 'look up and down'],
    ['mouse drag', 'look around'],
    ['E  Enter', 'use'],
    ['Space', 'fire'],
    ['M', 'map'],
    ['Tab', 'scores'],
  ],
};

/** What a screen opens with, until its client knows better. */
export const DEFAULT_HINT: Hint = (columns, isArmed) => {
  const hint = `WASD walk · ←→ turn · ${isArmed ? 'Space fire · ' : ''}E use · ? help`;
  return hint.length + 2 > columns ? '? help' : hint;
};
