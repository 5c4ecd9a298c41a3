import { mix, OPAQUE } from '../../image/color.ts';
import { clamp } from '../../math/scalar.ts';
import type { HeightMap } from '../../world/height-map.ts';

/** Squares along the side of a block, which is the unit in which a mesh is culled and drawn. */
export const BLOCK = 16;

const STOPS = [0x3b6cff, 0x2ecc55, 0xffe433, 0xff9020, 0xff2e2e];
const GRADIENT_STEPS = 1024;
/** A map with more points than this is taken for terrain. */
const TERRAIN_POINTS = 4096;
const WHITE = OPAQUE | 0xffffff;

/** A height map at one level of detail. Every level spans the whole map. */
export class Mesh {
  /** Map cells between neighbouring points. */
  readonly spacingX: number;
  readonly spacingY: number;
  readonly blocksAcross: number;
  readonly blocksDown: number;
  private readonly gradientScale: number;
  private coarserMesh: Mesh | undefined;
  private ranges: Float32Array | undefined;

  constructor(
    readonly map: HeightMap,
    readonly columns: number = map.columns,
    readonly rows: number = map.rows,
    readonly heights: Float32Array = map.heights,
    private readonly colors: Int32Array | undefined = map.colors,
    private readonly meanHeight: number = sampleMean(map),
    private readonly gradient: Int32Array = gradientFor(map, meanHeight),
  ) {
    this.spacingX = columns > 1 ? (map.columns - 1) / (columns - 1) : 1;
    this.spacingY = rows > 1 ? (map.rows - 1) / (rows - 1) : 1;
    this.blocksAcross = Math.max(1, Math.ceil((columns - 1) / BLOCK));
    this.blocksDown = Math.max(1, Math.ceil((rows - 1) / BLOCK));
    this.gradientScale = map.max > map.min ? GRADIENT_STEPS / (map.max - map.min) : 0;
  }

  get spacing(): number {
    return Math.max(this.spacingX, this.spacingY);
  }

  get canThin(): boolean {
    return this.columns > 2 || this.rows > 2;
  }

  /** Half as many points each way. */
  get coarser(): Mesh {
    return (this.coarserMesh ??= this.thin());
  }

  /** The lowest and the highest point of each block. */
  get blockRanges(): Float32Array {
    return (this.ranges ??= this.measureBlocks());
  }

  colorAt(point: number): number {
    const own = this.colors ? this.colors[point] : 0;
    if (own !== 0) return own;
    return this.gradient[
      clamp(((this.heights[point] - this.map.min) * this.gradientScale) | 0, 0, GRADIENT_STEPS)
    ];
  }

  /**
   * Of four points, keeps the height furthest from the mean, so that peaks and pits survive, and the
   * mean colour.
   */
  private thin(): Mesh {
    const halve = (count: number): number => (count > 2 ? (count + 1) >> 1 : count);
    const columns = halve(this.columns);
    const rows = halve(this.rows);
    const heights = new Float32Array(columns * rows);
    const colors = new Int32Array(columns * rows);
    const stepY = rows < this.rows ? 2 : 1;
    for (let y = 0; y < rows; y++) {
      const upper = y * stepY * this.columns;
      const lower = Math.min(this.rows - 1, (y + 1) * stepY - 1) * this.columns;
      this.thinRow(
        upper,
        lower,
        heights.subarray(y * columns, (y + 1) * columns),
        colors.subarray(y * columns),
      );
    }
    return new Mesh(this.map, columns, rows, heights, colors, this.meanHeight, this.gradient);
  }

  private thinRow(upper: number, lower: number, heights: Float32Array, colors: Int32Array): void {
    const step = heights.length < this.columns ? 2 : 1;
    for (let x = 0; x < heights.length; x++) {
      const left = x * step;
      const right = Math.min(this.columns - 1, left + step - 1);
      const kept = this.bolder(
        this.bolder(upper + left, upper + right),
        this.bolder(lower + left, lower + right),
      );
      heights[x] = this.heights[kept];
      // Two opposite corners stand for all four, at half the cost.
      colors[x] = mix(this.colorOr(upper + left, kept), this.colorOr(lower + right, kept), 128);
    }
  }

  private bolder(a: number, b: number): number {
    const { heights, meanHeight } = this;
    return Number.isNaN(heights[a]) || Math.abs(heights[b] - meanHeight) > Math.abs(heights[a] - meanHeight)
      ? b
      : a;
  }

  private colorOr(point: number, standIn: number): number {
    return this.colorAt(Number.isNaN(this.heights[point]) ? standIn : point);
  }

  private measureBlocks(): Float32Array {
    const { columns, rows, heights, blocksAcross } = this;
    const ranges = new Float32Array(2 * blocksAcross * this.blocksDown);
    for (let block = 0; 2 * block < ranges.length; block++) {
      const left = (block % blocksAcross) * BLOCK;
      const top = Math.floor(block / blocksAcross) * BLOCK;
      let low = Infinity;
      let high = -Infinity;
      for (let y = top; y <= Math.min(rows - 1, top + BLOCK); y++) {
        for (
          let at = y * columns + left, end = y * columns + Math.min(columns - 1, left + BLOCK);
          at <= end;
          at++
        ) {
          if (heights[at] < low) low = heights[at];
          if (heights[at] > high) high = heights[at];
        }
      }
      ranges[2 * block] = low;
      ranges[2 * block + 1] = high;
    }
    return ranges;
  }
}

function sampleMean({ heights, min }: HeightMap): number {
  let sum = 0;
  let count = 0;
  for (let at = 0, step = (heights.length >> 12) | 1; at < heights.length; at += step) {
    if (Number.isNaN(heights[at])) continue;
    sum += heights[at];
    count++;
  }
  return count === 0 ? min : sum / count;
}

/** Colours from the lowest height to the highest. */
function gradientFor({ min, max, heights }: HeightMap, meanHeight: number): Int32Array {
  if (min === max) return Int32Array.of(WHITE);
  // Most terrain lies near one end of its range. Bending the scale that way tells its plains from its sea.
  const mean = clamp((meanHeight - min) / (max - min), 0.02, 0.98);
  const bend = heights.length > TERRAIN_POINTS ? Math.sqrt(mean / (1 - mean)) : 1;
  return Int32Array.from({ length: GRADIENT_STEPS + 1 }, (_, step) => {
    const place = Math.round((256 * (STOPS.length - 1) * step) / (step + bend * (GRADIENT_STEPS - step)));
    return mix(STOPS[place >> 8], STOPS[(place >> 8) + 1] ?? 0, place & 255);
  });
}
