import type { Canvas } from '../canvas.ts';
import { ashes, blast, FLAME, FROST, missile, ROSE, VENOM } from './effects.ts';
import { cinder, gazer, hexer, hound, warden } from './enemies.ts';
import { king, type Phase } from './king.ts';
import { knight } from './knight.ts';
import { figureSheet, type Pose } from './poses.ts';
import { SUPPLIES } from './supplies.ts';
import { WEAPONS } from './weapons.ts';

const blownUp = (frame: Canvas, { fall }: Pose): Canvas =>
  [frame, blast(48, 2), blast(48, 3), ashes(48)][fall];
const kingSheet = (phase: Phase): Canvas => figureSheet((pose) => king(phase, pose), 76);

export const CAST: Readonly<Record<string, () => Canvas>> = {
  knight: () => figureSheet(knight, 48),
  hound: () => figureSheet(hound, 48),
  hexer: () => figureSheet(hexer, 48),
  gazer: () => figureSheet(gazer, 48),
  warden: () => figureSheet(warden, 48),
  cinder: () => figureSheet(cinder, 48, blownUp),
  king: () => kingSheet('crowned'),
  'king-burning': () => kingSheet('burning'),
  'king-winged': () => kingSheet('winged'),
  'bolt-flame': () => missile(FLAME),
  'bolt-venom': () => missile(VENOM),
  'bolt-rose': () => missile(ROSE),
  'bolt-frost': () => missile(FROST),
  ...WEAPONS,
  ...SUPPLIES,
};
