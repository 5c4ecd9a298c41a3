import type { Canvas } from '../canvas.ts';
import { knight } from './knight.ts';
import { figureSheet } from './poses.ts';

export const CAST: Readonly<Record<string, () => Canvas>> = {
  knight: () => figureSheet(knight, 48),
};
