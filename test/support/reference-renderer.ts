import { Terrain } from '../../src/world/map/terrain.ts';
import { decibelsFromTracer } from './ray-tracer.ts';

export const decibelsFromReference = (picture, level, { position: [x, y], angle }) =>
  decibelsFromTracer(
    picture,
    { terrain: new Terrain(level), scenery: [] },
    { x, y, z: 0.5, angle, pitch: 0 },
  );
