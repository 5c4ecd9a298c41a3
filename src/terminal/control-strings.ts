// terminal-kit's control strings. Loading it takes as long as several frames, so the build runs this
// module and bundles what it exports.

import { kitString } from './kit.ts';

const mode = (name: string): { on: string; off: string } => ({
  on: kitString(name, true),
  off: kitString(name, false),
});

export const CONTROL = {
  alternateScreen: mode('alternateScreenBuffer'),
  hiddenCursor: mode('hideCursor'),
  mouseDrag: mode('mouseDrag'),
  mouseMotion: mode('mouseMotion'),
  mouseSgr: mode('mouseSGR'),
  focus: mode('focusEvent'),
  resetStyle: kitString('styleReset'),
  eraseDisplay: kitString('eraseDisplay'),
  queryCursor: kitString('requestCursorLocation'),
};
