import type { Document } from '../../../formats/document.ts';
import { clamp } from '../../../math/scalar.ts';
import { wrapDegrees } from '../../../math/trig.ts';
import type { Framebuffer } from '../../../render/framebuffer.ts';
import { type Extent, extentOf, readableHeightScale } from '../../../render/relief/framing.ts';
import { Mesh } from '../../../render/relief/mesh.ts';
import {
  PROJECTIONS,
  Projection,
  type ProjectionKind,
  type Vector,
} from '../../../render/relief/projection.ts';
import { Rasteriser } from '../../../render/relief/rasteriser.ts';
import { Relief } from '../../../render/relief/relief.ts';
import { type Actions, axis } from '../../input/actions.ts';
import { bind, type Controls, type Model, type StateOf, type Vocabulary, vocabulary } from '../screen.ts';
import { growth, PAN_KEYS, VIEWER_HELP, VIEWER_KEYS, VIEWER_STATE, Viewer, ViewerModel } from './viewer.ts';

const DEGREES_PER_TICK = 1.5;
const SPIN_PER_TICK = 0.5;
const DRAG_DEGREES_PER_PIXEL = 1.5;
const HEIGHT_GROWTH_PER_TICK = 0.025;
/** The share of the window that the map fills when it opens. */
const FIT = 0.92;
const UPRIGHT: Vector = [0, 0, 0];

const CONTROLS: Controls = {
  bindings: bind({
    ...VIEWER_KEYS,
    'rotate-x': 'w',
    'rotate-x-back': 's',
    'rotate-y': 'z',
    'rotate-y-back': 'x',
    'rotate-z': 'a',
    'rotate-z-back': 'd',
    higher: 'h',
    lower: 'l',
    isometric: 'i',
    parallel: 'p',
    perspective: 'v',
    spin: 'space',
    solid: 'm',
  }),
  placed: `wszxad${PAN_KEYS}`,
  quitKey: 'q',
  help: [
    ['I P V', 'isometric, parallel, perspective'],
    ['W S  Z X  A D', 'rotate about X, Y, Z'],
    ['mouse drag', 'rotate'],
    ['H L', 'higher, lower'],
    ['Space', 'spin'],
    ['M', 'solid or wireframe'],
    ...VIEWER_HELP,
  ],
};

export const HEIGHT_MAP_STATE = {
  ...VIEWER_STATE,
  projection: PROJECTIONS,
  rotation: 'three-angles',
  height: 'number',
  spin: ['on', 'off'],
  style: ['wireframe', 'solid'],
} as const;

export const HEIGHT_MAP_VOCABULARY: Vocabulary = vocabulary(CONTROLS, HEIGHT_MAP_STATE);

export const heightMapModel = (document: Document & { kind: 'height map' }): Model =>
  new ViewerModel(document, ({ map }) => new Mesh(map), HeightMapScreen);

class HeightMapScreen extends Viewer<Mesh> {
  readonly controls = CONTROLS;
  private projection: ProjectionKind = 'isometric';
  private rotation = UPRIGHT;
  /** On top of the scale that the map opens with. */
  private height = 1;
  private spins = false;
  private isSolid = false;
  /** How a mesh is fitted to the window. */
  private framing:
    | { mesh: Mesh; heightScale: number; extents: Partial<Record<ProjectionKind, Extent>> }
    | undefined;
  private relief: Relief | undefined;

  protected dragBy(columns: number, rows: number): void {
    this.rotate(-2 * rows * DRAG_DEGREES_PER_PIXEL, 0, -columns * DRAG_DEGREES_PER_PIXEL);
  }

  override state(): StateOf<typeof HEIGHT_MAP_STATE> {
    const { projection, rotation, height } = this;
    return {
      ...super.state(),
      projection,
      rotation: [...rotation],
      height,
      spin: this.spins ? 'on' : 'off',
      style: this.style,
    };
  }

  protected adjust(actions: Actions): void {
    this.projection = PROJECTIONS.find((kind) => actions[kind]) ?? this.projection;
    if (actions.spin) this.spins = !this.spins;
    if (actions.solid) this.isSolid = !this.isSolid;
    this.height = clamp(
      this.height * growth(axis(actions, 'higher', 'lower') * HEIGHT_GROWTH_PER_TICK),
      0.001,
      1000,
    );
    this.rotate(
      axis(actions, 'rotate-x', 'rotate-x-back') * DEGREES_PER_TICK,
      axis(actions, 'rotate-y', 'rotate-y-back') * DEGREES_PER_TICK,
      axis(actions, 'rotate-z', 'rotate-z-back') * DEGREES_PER_TICK + (this.spins ? SPIN_PER_TICK : 0),
    );
  }

  protected override reset(): void {
    super.reset();
    this.projection = 'isometric';
    this.rotation = UPRIGHT;
    this.height = 1;
    this.spins = false;
  }

  protected drawSamples({ samples, supersampling }: Framebuffer): void {
    const mesh = this.subject;
    const kind = this.projection;
    if (this.framing?.mesh !== mesh) {
      this.framing = { mesh, heightScale: readableHeightScale(mesh), extents: {} };
    }
    const { heightScale, extents } = this.framing;
    const size = Math.max(mesh.columns, mesh.rows);
    // The fit is for the upright map, so that turning it does not also zoom it.
    const extent = (extents[kind] ??= extentOf(mesh, new Projection(kind, UPRIGHT, size), heightScale));
    const fit =
      FIT * Math.min(samples.width / Math.max(1, extent.width), samples.height / Math.max(1, extent.height));
    const scale = fit * this.zoom;
    if (this.relief?.rasteriser.target !== samples) {
      this.relief = new Relief(new Rasteriser(samples, supersampling));
    }
    this.relief.draw(mesh, {
      projection: new Projection(kind, this.rotation, size),
      heightScale: heightScale * this.height,
      scale,
      centreX: samples.width / 2 + this.panX * samples.height - extent.middleX * scale,
      centreY: samples.height / 2 + this.panY * samples.height - extent.middleY * scale,
      isSolid: this.isSolid,
    });
  }

  protected status(): string {
    const { columns, rows, min, max } = this.subject.map;
    return `${columns}x${rows} · heights ${min} to ${max} · ${this.projection} ${this.style}`;
  }

  private get style(): 'solid' | 'wireframe' {
    return this.isSolid ? 'solid' : 'wireframe';
  }

  private rotate(aboutX: number, aboutY: number, aboutZ: number): void {
    const [x, y, z] = this.rotation;
    this.rotation = [wrapDegrees(x + aboutX), wrapDegrees(y + aboutY), wrapDegrees(z + aboutZ)];
  }
}
