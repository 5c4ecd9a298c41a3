import type { Bitmap } from '../../image/bitmap.ts';
import { BLOCK, type Mesh } from './mesh.ts';
import { along, type ReliefView } from './projection.ts';

/** The blocks whose bounding box reaches the screen. */
export function visibleBlocks(
  mesh: Mesh,
  { projection, heightScale, scale, centreX, centreY }: ReliefView,
  { width, height }: Bitmap,
): number[] {
  const { map, blockRanges } = mesh;
  const halfX = (BLOCK * mesh.spacingX) / 2;
  const halfY = (BLOCK * mesh.spacingY) / 2;
  const [toRight, toDown, toNear] = projection.matrix;
  const visible: number[] = [];
  for (let block = 0; 2 * block < blockRanges.length; block++) {
    const low = blockRanges[2 * block];
    const high = blockRanges[2 * block + 1];
    if (low > high) continue;
    const x = (2 * (block % mesh.blocksAcross) + 1) * halfX - (map.columns - 1) / 2;
    const y = (2 * Math.floor(block / mesh.blocksAcross) + 1) * halfY - (map.rows - 1) / 2;
    const z = ((low + high - map.min - map.max) / 2) * heightScale;
    const halfZ = ((high - low) / 2) * heightScale;
    const nearness = along(toNear, x, y, z);
    const depthReach = reach(toNear, halfX, halfY, halfZ);
    if (nearness - depthReach > projection.nearest) continue;
    const least = scale * projection.magnification(nearness - depthReach);
    const most = scale * projection.magnification(Math.min(projection.nearest, nearness + depthReach));
    if (
      overlaps(along(toRight, x, y, z), reach(toRight, halfX, halfY, halfZ), least, most, centreX, width) &&
      overlaps(along(toDown, x, y, z), reach(toDown, halfX, halfY, halfZ), least, most, centreY, height)
    ) {
      visible.push(block);
    }
  }
  return visible;
}

/** How far a box of these half sizes reaches along an axis. */
function reach(axis: readonly number[], x: number, y: number, z: number): number {
  return Math.abs(axis[0]) * x + Math.abs(axis[1]) * y + Math.abs(axis[2]) * z;
}

/** Whether a range, magnified by anything from `least` to `most`, can touch the screen. */
function overlaps(
  middle: number,
  half: number,
  least: number,
  most: number,
  centre: number,
  size: number,
): boolean {
  const low = middle - half;
  const high = middle + half;
  return (
    centre + Math.max(high * least, high * most) >= 0 && centre + Math.min(low * least, low * most) <= size
  );
}
