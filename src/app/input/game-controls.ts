import { bind, type Controls } from '../screens/screen.ts';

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
