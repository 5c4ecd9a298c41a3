import type { Document } from '../../../formats/document.ts';
import { clamp } from '../../../math/scalar.ts';
import type { Framebuffer } from '../../../render/framebuffer.ts';
import { isSame } from '../../../render/view/is-same.ts';
import type { Cells, Size } from '../../../terminal/cells.ts';
import { truncate } from '../../../terminal/kit.ts';
import { TICKS_PER_SECOND } from '../../../world/time.ts';
import { type Actions, axis } from '../../input/actions.ts';
import { DIM_INK, writeCentred } from '../panels.ts';
import type { Controls, Model, Screen, StateOf } from '../screen.ts';

const STATUS_TICKS = 4 * TICKS_PER_SECOND;
const HELP = ' · ? help';
const GROWTH_PER_TICK = 0.025;
const GROWTH_PER_WHEEL_STEP = 0.2;
/** In heights of the window. */
const PAN_PER_TICK = 0.015;
const ZOOM_RANGE = [0.05, 100_000] as const;
const FURTHEST_PAN = 1e6;

export const VIEWER_KEYS = {
  'pan-left': 'left j',
  'pan-right': 'right k',
  'pan-up': 'up u',
  'pan-down': 'down n',
  'zoom-in': '+ =',
  'zoom-out': '- _',
  reset: 'r',
};

export const PAN_KEYS = 'jkun';

export const VIEWER_HELP: Controls['help'] = [
  ['+ -  wheel', 'zoom'],
  ['arrows  J K U N', 'pan'],
  ['R', 'reset'],
];

export const VIEWER_STATE = { zoom: 'number', pan: 'pair' } as const;

/** A factor for growing by `rate`, or for a negative rate, shrinking by just as much. */
export const growth = (rate: number): number => (rate >= 0 ? 1 + rate : 1 / (1 - rate));

/** Everyone shares the subject, and has a view of their own. */
export class ViewerModel<Subject extends object, Source extends Document> implements Model {
  subject: Subject;

  constructor(
    source: Source,
    private readonly subjectOf: (document: Source) => Subject,
    private readonly ViewerClass: new (model: { readonly subject: Subject }) => Viewer<Subject>,
  ) {
    this.subject = subjectOf(source);
  }

  join(): Screen {
    return new this.ViewerClass(this);
  }

  step(): void {}

  reload(document: Document): void {
    this.subject = this.subjectOf(document as Source);
  }
}

/** What the height map and image screens share: zoom, pan, and a status line that fades. */
export abstract class Viewer<Subject extends object> implements Screen {
  abstract readonly controls: Controls;
  protected zoom = 1;
  /** How far the subject is from the middle, in heights of the window. */
  protected panX = 0;
  protected panY = 0;
  /** The status line shows for a while after any input, and for a new subject. */
  private statusTicks = STATUS_TICKS;
  private drawn: { readonly subject: object; readonly view: unknown } | undefined;

  constructor(private readonly model: { readonly subject: Subject }) {}

  /** The state is all that a view depends on, so nothing that changes it has to ask for a redraw. */
  get isStale(): boolean {
    return this.drawn?.subject !== this.subject || !isSame(this.drawn.view, this.view);
  }

  private get view(): unknown {
    return [this.state(), this.statusTicks > 0];
  }

  /** What is being looked at. A reload replaces it. */
  protected get subject(): Subject {
    return this.model.subject;
  }

  act(actions: Actions): void {
    this.statusTicks = Object.keys(actions).length > 0 ? STATUS_TICKS : this.statusTicks - 1;
    if (actions.reset) this.reset();
    this.zoomBy(growth(axis(actions, 'zoom-in', 'zoom-out') * GROWTH_PER_TICK));
    this.panBy(
      axis(actions, 'pan-right', 'pan-left') * PAN_PER_TICK,
      axis(actions, 'pan-down', 'pan-up') * PAN_PER_TICK,
    );
    this.adjust(actions);
  }

  drag(columns: number, rows: number, size: Size): void {
    this.dragBy(columns, rows, size);
    this.statusTicks = STATUS_TICKS;
  }

  wheel(steps: number): void {
    for (let left = Math.abs(steps); left > 0; left--) {
      this.zoomBy(growth(Math.sign(steps) * GROWTH_PER_WHEEL_STEP));
    }
    this.statusTicks = STATUS_TICKS;
  }

  draw(framebuffer: Framebuffer): void {
    this.drawSamples(framebuffer);
    framebuffer.downsample();
    if (this.drawn && this.drawn.subject !== this.subject) this.statusTicks = STATUS_TICKS;
    this.drawn = { subject: this.subject, view: this.view };
  }

  writeText(cells: Cells): void {
    if (this.statusTicks > 0) {
      writeCentred(
        cells,
        cells.rows - 1,
        `${truncate(this.status(), Math.max(1, cells.columns - HELP.length - 2))}${HELP}`,
        DIM_INK,
      );
    }
  }

  state(): StateOf<typeof VIEWER_STATE> {
    return { zoom: this.zoom, pan: [this.panX, this.panY] };
  }

  leave(): void {}

  protected abstract dragBy(columns: number, rows: number, size: Size): void;
  protected abstract adjust(actions: Actions): void;
  protected abstract drawSamples(framebuffer: Framebuffer): void;
  protected abstract status(): string;

  protected reset(): void {
    this.zoom = 1;
    this.panX = this.panY = 0;
  }

  protected panBy(x: number, y: number): void {
    this.panX = clamp(this.panX + x, -FURTHEST_PAN, FURTHEST_PAN);
    this.panY = clamp(this.panY + y, -FURTHEST_PAN, FURTHEST_PAN);
  }

  /** Keeps what is in the middle of the window there. */
  private zoomBy(factor: number): void {
    const zoom = clamp(this.zoom * factor, ...ZOOM_RANGE);
    this.panBy(this.panX * (zoom / this.zoom - 1), this.panY * (zoom / this.zoom - 1));
    this.zoom = zoom;
  }
}
