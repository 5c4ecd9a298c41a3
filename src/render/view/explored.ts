import { cosine, sine } from '../../math/trig.ts';
import type { Player } from '../../world/actors/player.ts';
import { GridStepper } from '../../world/map/grid-stepper.ts';
import { cellAt, cellOf, type Level, type Point3 } from '../../world/map/level.ts';
import type { Terrain } from '../../world/map/terrain.ts';
import { SectorRay } from '../cast/sector-ray.ts';

/** Cells further off than this are too small to have been noticed. */
const RANGE = 20;
/** What lies this near is noticed in every direction. */
const ARMS_LENGTH = 1.6;
/** Rays round the compass: at the end of the range, they are about a cell apart. */
const RAYS = 144;
/** A player looks round afresh on turning to face another of these parts of the compass. */
const HEADINGS = 8;
/** Rays to each side of that heading: half a part, and half the usual field of view. */
const FAN = 23;
/** While doors and floors move, they look again this often, in ticks. */
const LOOK_TICKS = 8;
/** A floor that is hidden by no more than this, as a stair going down is, counts as seen. */
const PEEK = 0.3;

const DIRECTIONS = Array.from({ length: RAYS }, (_, ray) => ({
  x: sine((360 * ray) / RAYS),
  y: -cosine((360 * ray) / RAYS),
}));

/**
 * The cells of a level that one player has seen. It casts its own rays on the world's ticks, so it is the same
 * whatever the size of the window, and however many frames the link had room for.
 */
export class Explored {
  /** Grows whenever a cell is added. */
  revision = 0;
  private level: Level | undefined;
  private seen = new Uint8Array(0);
  private last: { terrain: Terrain; place: number; revision: number } | undefined;
  private readonly stepper = new GridStepper();

  has(cell: number): boolean {
    return this.seen[cell] === 1;
  }

  observe(terrain: Terrain, player: Player, tick: number): void {
    const { last } = this;
    const { level, revision } = terrain;
    const heading = Math.round((player.angle * HEADINGS) / 360) % HEADINGS;
    const place = cellOf(level, player) * HEADINGS + heading;
    const hasChanged = last?.revision !== revision && tick % LOOK_TICKS === 0;
    if (last?.terrain === terrain && last.place === place && !hasChanged) return;
    this.last = { terrain, place, revision };
    if (level !== this.level) {
      this.level = level;
      this.seen = new Uint8Array(level.cells.length);
      this.revision++;
    }
    const ray = new SectorRay(terrain);
    const { eye } = player;
    for (let turn = -RAYS / 2; turn < RAYS / 2; turn++) {
      const isAhead = Math.abs(turn) <= FAN;
      if (!isAhead && turn % (RAYS / HEADINGS) !== 0) continue;
      const { x, y } = DIRECTIONS[((heading * RAYS) / HEADINGS + turn + RAYS) % RAYS];
      this.follow(ray, level, eye, x, y, isAhead ? RANGE : ARMS_LENGTH);
    }
  }

  /** Keeps the slopes between which the view along a ray is still open, and marks what shows between them. */
  private follow(
    ray: SectorRay,
    level: Level,
    eye: Point3,
    east: number,
    south: number,
    range: number,
  ): void {
    const { stepper } = this;
    let low = -Infinity;
    let high = Infinity;
    ray.start(eye.x, eye.y, east, south);
    stepper.start(eye.x, eye.y, east, south);
    while (low < high) {
      const hasStopped = ray.next(range);
      const distance = hasStopped ? ray.distance : range;
      const { floor, ceiling } = hasStopped ? ray.near : ray.far;
      for (; stepper.entry < distance; stepper.step()) {
        const isInView = floor + PEEK - eye.z >= low * stepper.exit;
        if (isInView) this.mark(cellAt(level, stepper.cellX, stepper.cellY));
      }
      if (!hasStopped) return;
      const { far, sill, lintel } = ray;
      if (sill - eye.z >= low * distance && sill > floor) this.mark(far.cell);
      const isShut = ray.isAtDoor && !far.tile.isSeeThrough;
      low = Math.max(low, (Math.max(floor, isShut ? far.top : sill) - eye.z) / distance);
      high = Math.min(high, (Math.min(ceiling, lintel) - eye.z) / distance);
      // Nothing on a flat map shows over a wall.
      if (level.heights === undefined && (isShut || far.isWall)) return;
    }
  }

  private mark(cell: number): void {
    if (this.seen[cell] !== 0) return;
    this.seen[cell] = 1;
    this.revision++;
  }
}
