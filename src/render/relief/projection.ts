import { cosine, sine } from '../../math/trig.ts';

export const PROJECTIONS = ['isometric', 'parallel', 'perspective'] as const;
export type ProjectionKind = (typeof PROJECTIONS)[number];
export type Vector = readonly [number, number, number];
type Matrix = readonly [Vector, Vector, Vector];

/** How far off the eye is in perspective, in lengths of the map's longer side. */
const EYE_DISTANCE = 1.6;
/** Nothing is drawn that is nearer to the eye than this share of its distance. */
const NEAR_PLANE = 0.02;

/** Rows are right, down, and towards the viewer. Map x grows with the column, y with the row, z with height. */
const VIEWS: Readonly<Record<ProjectionKind, Matrix>> = {
  isometric: [
    [cosine(30), -cosine(30), 0],
    [sine(30), sine(30), -1],
    [Math.SQRT1_2, Math.SQRT1_2, Math.SQRT1_2],
  ],
  parallel: [
    [1, 0, 0],
    [0, 1, 0],
    [0, 0, 1],
  ],
  perspective: [
    [1, 0, 0],
    [0, sine(45), -cosine(45)],
    [0, cosine(45), sine(45)],
  ],
};

/** Where a map lies on the screen, and how it is drawn. */
export interface ReliefView {
  readonly projection: Projection;
  /** Map cells for a unit of height. */
  readonly heightScale: number;
  /** Samples for a map cell, and where on the screen the map's centre is. */
  readonly scale: number;
  readonly centreX: number;
  readonly centreY: number;
  readonly isSolid: boolean;
}

/** Rotates about X, then Y, then Z, and projects. Points are given from the map's centre. */
export class Projection {
  readonly matrix: Matrix;
  /** Points nearer than this are behind the near plane. */
  readonly nearest: number;
  private readonly inverseEyeDistance: number;

  constructor(kind: ProjectionKind, [aboutX, aboutY, aboutZ]: Vector, mapSize: number) {
    const rotations: Matrix[] = [
      [
        [1, 0, 0],
        [0, cosine(aboutX), -sine(aboutX)],
        [0, sine(aboutX), cosine(aboutX)],
      ],
      [
        [cosine(aboutY), 0, sine(aboutY)],
        [0, 1, 0],
        [-sine(aboutY), 0, cosine(aboutY)],
      ],
      [
        [cosine(aboutZ), -sine(aboutZ), 0],
        [sine(aboutZ), cosine(aboutZ), 0],
        [0, 0, 1],
      ],
    ];
    this.matrix = [...rotations, VIEWS[kind]].reduce((earlier, later) => multiply(later, earlier));
    this.inverseEyeDistance = kind === 'perspective' ? 1 / (EYE_DISTANCE * mapSize) : 0;
    this.nearest = (1 - NEAR_PLANE) / this.inverseEyeDistance;
  }

  /** How much larger things look at this nearness. */
  magnification(nearness: number): number {
    return 1 / (1 - nearness * this.inverseEyeDistance);
  }

  /** Right and down on the screen, in map cells. */
  project(point: Vector): [number, number] {
    const [right, down, nearness] = this.matrix.map((row) => along(row, ...point));
    return [right * this.magnification(nearness), down * this.magnification(nearness)];
  }
}

/** How far a point lies along an axis. */
export const along = (axis: Vector, x: number, y: number, z: number): number =>
  axis[0] * x + axis[1] * y + axis[2] * z;

function multiply(a: Matrix, b: Matrix): Matrix {
  const row = (left: Vector): Vector => {
    const entry = (column: number): number => along(left, b[0][column], b[1][column], b[2][column]);
    return [entry(0), entry(1), entry(2)];
  };
  return [row(a[0]), row(a[1]), row(a[2])];
}
