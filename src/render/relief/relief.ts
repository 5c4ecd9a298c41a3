import { fade, mix, OPAQUE, RGB_MASK } from '../../image/color.ts';
import { visibleBlocks } from './culling.ts';
import { BLOCK, type Mesh } from './mesh.ts';
import { along, type ReliefView } from './projection.ts';
import { type Rasteriser, Vertex } from './rasteriser.ts';

export const BACKGROUND: number = OPAQUE | 0x1e1e2e;
/** In pens: the least distance between points of the surface, between lines, and between thick lines. */
const LEAST_POINT_SPACING = 1.4;
const LEAST_LINE_SPACING = 5.2;
const THICK_LINE_SPACING = 9;
/**
 * Seen edge on, a whole large map can be in view at full detail. This bounds the work to a share of
 * the screen.
 */
const MOST_SQUARES_PER_SAMPLE = 0.6;
/** And this bounds it in a very large window. */
const MOST_BLOCKS = 220;
/**
 * Where lines are left out, the surface between the rest shows this brightly, and carries the detail:
 * the finer, the more.
 */
const THINNED_BRIGHTNESS = { lines: 0.4, points: 0.62 };

/** A point before the perspective divide, as well as after. */
class MeshVertex extends Vertex {
  right = 0;
  down = 0;
  nearness = 0;
  /** In map cells. NaN for a hole. */
  height = 0;
}

/** Draws a height map. The surface is always filled, if only with the background: that hides the far lines. */
export class Relief {
  private readonly vertices = Array.from({ length: (BLOCK + 1) * (BLOCK + 1) }, () => new MeshVertex());
  private readonly clipped = new MeshVertex();

  constructor(readonly rasteriser: Rasteriser) {}

  draw(finest: Mesh, view: ReliefView): void {
    const { target, pen } = this.rasteriser;
    const scale = view.scale / pen;
    let mesh = finest;
    while (mesh.canThin && mesh.spacing * scale < LEAST_POINT_SPACING) mesh = mesh.coarser;
    const mostBlocks = Math.min(
      MOST_BLOCKS,
      16 + (target.pixels.length * MOST_SQUARES_PER_SAMPLE) / (BLOCK * BLOCK),
    );
    let blocks = visibleBlocks(mesh, view, target);
    while (mesh.canThin && blocks.length > mostBlocks) {
      mesh = mesh.coarser;
      blocks = visibleBlocks(mesh, view, target);
    }

    const spacing = mesh.spacing * scale;
    let lineEvery = 1;
    while (lineEvery < BLOCK && spacing * lineEvery < LEAST_LINE_SPACING) lineEvery *= 2;
    const isThinned = mesh !== finest || lineEvery > 1;
    if (isThinned) lineEvery = Math.min(BLOCK, 2 * lineEvery);
    const thinning = spacing < 2 * LEAST_POINT_SPACING && mesh.columns > 2 * BLOCK ? 'points' : 'lines';
    const brightness = view.isSolid ? 1 : isThinned ? THINNED_BRIGHTNESS[thinning] : 0;
    const hasSurface = mesh.columns > 1 && mesh.rows > 1;

    this.rasteriser.clear(BACKGROUND);
    for (const block of blocks) {
      const left = (block % mesh.blocksAcross) * BLOCK;
      const top = Math.floor(block / mesh.blocksAcross) * BLOCK;
      const across = Math.min(BLOCK, mesh.columns - 1 - left);
      const down = Math.min(BLOCK, mesh.rows - 1 - top);
      this.projectBlock(mesh, view, left, top, across, down);
      this.fillBlock(mesh, view, across, down, brightness);
      if (!view.isSolid || !hasSurface) {
        this.wireBlock(view, across, down, lineEvery, spacing >= THICK_LINE_SPACING);
      }
    }
  }

  private projectBlock(
    mesh: Mesh,
    view: ReliefView,
    left: number,
    top: number,
    across: number,
    down: number,
  ): void {
    const { map } = mesh;
    const [toRight, toDown, toNear] = view.projection.matrix;
    for (let row = 0; row <= down; row++) {
      const y = (top + row) * mesh.spacingY - (map.rows - 1) / 2;
      for (let column = 0; column <= across; column++) {
        const point = (top + row) * mesh.columns + left + column;
        const x = (left + column) * mesh.spacingX - (map.columns - 1) / 2;
        const z = (mesh.heights[point] - (map.min + map.max) / 2) * view.heightScale;
        const vertex = this.vertices[row * (BLOCK + 1) + column];
        vertex.height = z;
        vertex.color = mesh.colorAt(point);
        vertex.right = along(toRight, x, y, z);
        vertex.down = along(toDown, x, y, z);
        vertex.nearness = along(toNear, x, y, z);
        place(vertex, view);
      }
    }
  }

  private fillBlock(
    mesh: Mesh,
    { projection }: ReliefView,
    across: number,
    down: number,
    brightness: number,
  ): void {
    const { vertices, rasteriser } = this;
    const base = fade(BACKGROUND, (1 - brightness) * 256) & RGB_MASK;
    const { nearest } = projection;
    for (let row = 0; row < down; row++) {
      for (let at = row * (BLOCK + 1), end = at + across; at < end; at++) {
        const a = vertices[at];
        const b = vertices[at + 1];
        const c = vertices[at + BLOCK + 1];
        const d = vertices[at + BLOCK + 2];
        // A hole's NaN fails this test too.
        if (!(Math.max(a.nearness, b.nearness, c.nearness, d.nearness) < nearest)) continue;
        const upper = sunlight((b.height - a.height) / mesh.spacingX, (c.height - a.height) / mesh.spacingY);
        const lower = sunlight((d.height - c.height) / mesh.spacingX, (d.height - b.height) / mesh.spacingY);
        rasteriser.triangle(a, b, c, brightness * upper, base);
        rasteriser.triangle(b, d, c, brightness * lower, base);
      }
    }
  }

  /** Lines that are kept still follow every point along their way. */
  private wireBlock(view: ReliefView, across: number, down: number, every: number, isThick: boolean): void {
    const { vertices } = this;
    for (let row = 0; row <= down; row++) {
      for (let column = 0, at = row * (BLOCK + 1); column <= across; column++, at++) {
        const onRow = row % every === 0 || row === down;
        const onColumn = column % every === 0 || column === across;
        if (onRow && column < across) this.line(view, vertices[at], vertices[at + 1], isThick);
        if (onColumn && row < down) this.line(view, vertices[at], vertices[at + BLOCK + 1], isThick);
        // A point with no neighbours would otherwise leave no mark.
        if (onRow && onColumn) this.line(view, vertices[at], vertices[at], isThick);
      }
    }
  }

  /** Cuts off what lies behind the eye. */
  private line(view: ReliefView, a: MeshVertex, b: MeshVertex, isThick: boolean): void {
    const { nearest } = view.projection;
    const far = a.nearness <= b.nearness ? a : b;
    let near = far === a ? b : a;
    if (!(far.nearness < nearest) || Number.isNaN(near.nearness)) return;
    if (near.nearness > nearest) {
      const share = (nearest - far.nearness) / (near.nearness - far.nearness);
      const { clipped } = this;
      clipped.right = far.right + (near.right - far.right) * share;
      clipped.down = far.down + (near.down - far.down) * share;
      clipped.nearness = nearest;
      clipped.color = mix(far.color, near.color, (share * 256) | 0);
      place(clipped, view);
      near = clipped;
    }
    this.rasteriser.line(far, near, isThick);
  }
}

function place(vertex: MeshVertex, { projection, scale, centreX, centreY }: ReliefView): void {
  const factor = scale * projection.magnification(vertex.nearness);
  vertex.x = centreX + vertex.right * factor;
  vertex.y = centreY + vertex.down * factor;
  vertex.z = vertex.nearness * factor;
}

/** A sun in the south-west that turns with the map. From 0.3 to 1. */
function sunlight(slopeX: number, slopeY: number): number {
  const facing = (0.48 * slopeX - 0.36 * slopeY + 0.8) / Math.sqrt(slopeX * slopeX + slopeY * slopeY + 1);
  return 0.3 + 0.69 * Math.max(0, facing);
}
