import { InvalidArgumentError, Option } from 'commander';
import { wrapDegrees } from '../../math/trig.ts';
import type { Pose } from '../../world/map/level.ts';

function pose(text: string): Pose {
  const parts = text
    .split(',')
    .map((part) => (/^\s*[+-]?(\d+\.?\d*|\.\d+)\s*$/.test(part) ? Number(part) : Number.NaN));
  if (parts.length !== 3 || !parts.every(Number.isFinite)) {
    throw new InvalidArgumentError('Give X,Y,ANGLE, such as 5.5,3.5,90. F shows them in the game.');
  }
  return { x: parts[0], y: parts[1], angle: wrapDegrees(parts[2]) };
}

/** `checkStart` says whether a document has such a place. */
export const atOption = (): Option =>
  new Option('--at <X,Y,ANGLE>', 'where to start, in cells, and degrees clockwise from north').argParser(
    pose,
  );
