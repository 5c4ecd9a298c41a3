import { clamp } from '../../math/scalar.ts';
import type { Point } from '../../world/map/level.ts';
import type { Sprite } from '../view/view.ts';
import { type Billboard, columnAt, findVisibleRows, projectSprite } from './billboard.ts';
import type { Camera } from './camera.ts';
import type { Column } from './column.ts';
import { Gaps } from './gaps.ts';

/** A head is the middle of the top of a figure: this share of its height down. */
const HEAD = 0.15;

/** Answers what can be seen, from the columns that were cast for a picture. */
export class Sightlines {
  private readonly gaps: Gaps;

  constructor(
    readonly camera: Camera,
    private readonly columns: readonly Column[],
    private readonly summit: number,
  ) {
    this.gaps = new Gaps(camera.height);
  }

  /** The sprites of which any part shows. */
  billboardsOf(sprites: readonly Sprite[]): Billboard[] {
    const { camera, columns, gaps } = this;
    const visible: Billboard[] = [];
    for (const sprite of sprites) {
      const billboard = projectSprite(camera, sprite, this.summit);
      if (billboard === undefined) continue;
      let x = billboard.firstColumn;
      while (x < billboard.endColumn && !findVisibleRows(gaps, camera, columns[x], billboard)) x++;
      if (x < billboard.endColumn) visible.push(billboard);
    }
    return visible;
  }

  showsHead(billboard: Billboard): boolean {
    const { left, top, width, height } = billboard;
    const column = this.columns.at(Math.floor(left + width / 2));
    if (column === undefined || left + width / 2 < 0) return false;
    const row = Math.floor(top + height * HEAD);
    return findVisibleRows(this.gaps, this.camera, column, billboard) && this.gaps.find(row, row + 2) > 0;
  }

  /** False only if nothing within a circle on the map can be seen, however high it may rise. */
  mayShow(centre: Point, radius: number): boolean {
    const { camera, columns } = this;
    const near = camera.distanceTo(centre) - radius;
    const far = near + 2 * radius;
    if (far <= 0) return false;
    // The square round the circle, projected. It is on the screen from its leftmost corner to its rightmost.
    const aside = camera.asideOf(centre);
    const xOf = (across: number, distance: number): number =>
      camera.width / 2 + (across * camera.focal) / clamp(distance, 1e-6, far);
    const left = xOf(aside - radius, aside < radius ? near : far);
    const right = xOf(aside + radius, aside > -radius ? near : far);
    for (let x = columnAt(camera, left - 1), end = columnAt(camera, right + 1); x < end; x++) {
      if (columns[x].reach >= near || columns[x].showsSky) return true;
    }
    return false;
  }
}
