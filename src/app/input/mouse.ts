import { clamp } from '../../math/scalar.ts';
import type { MouseEvent } from '../../terminal/input/events.ts';
import { type Action, FULL } from './actions.ts';

/** The most that one report may move the mouse or the wheel. */
export const LONGEST_DRAG = 1000;

/** A drag turns a degree a column. Steering across a whole window, of any size, is a drag of this many. */
const STEERING_COLUMNS = 200;
/** A terminal cannot hold the pointer still, so the turn goes on within this share of either side. */
const EDGE = 0.1;
/** A pointer that has left the window is reported no more, and must not turn the player for ever. */
const EDGE_TURN_MS = 2000;
const BUTTON_ACTIONS = { left: 'fire', middle: 'use', right: 'forward' } as const;

/** Turns mouse reports into drags and, when steering, into actions. */
export class Mouse {
  /** The pointer turns with no button down, and the buttons fire and walk. */
  steers = false;
  private last: MouseEvent | undefined;
  private edge: { readonly action: Action; readonly strength: number; readonly until: number } | undefined;
  private readonly down = new Set<Action>();
  /** Clicks since the last tick, which count even if they are over already. */
  private readonly clicked = new Set<Action>();

  constructor(private readonly drag: (columns: number, rows: number) => void) {}

  handle(event: MouseEvent, windowColumns: number, now: number): void {
    const { last } = this;
    const within = (cells: number): number => clamp(cells, -LONGEST_DRAG, LONGEST_DRAG);
    if (this.steers) {
      const heading = ({ column }: MouseEvent): number =>
        Math.round((column * STEERING_COLUMNS) / windowColumns);
      const turn = within(heading(event) - heading(last ?? event));
      if (turn !== 0) this.drag(turn, 0);
      this.watchEdges((event.column + 0.5) / windowColumns, now);
      this.click(event);
    } else if (last && last.phase !== 'release' && event.phase === 'drag') {
      this.drag(within(event.column - last.column), within(event.row - last.row));
    }
    this.last = event;
  }

  releaseAll(): void {
    this.last = this.edge = undefined;
    this.down.clear();
  }

  poll(now: number, actions: Partial<Record<Action, number>>): void {
    if (!this.steers) return;
    for (const action of [...this.down, ...this.clicked]) actions[action] = FULL;
    this.clicked.clear();
    if (this.edge && now <= this.edge.until) actions[this.edge.action] ??= this.edge.strength;
  }

  private watchEdges(across: number, now: number): void {
    const strength = Math.min(FULL, Math.round(FULL * (1 - Math.min(across, 1 - across) / EDGE)));
    const action = across < 0.5 ? 'turn-left' : 'turn-right';
    this.edge = strength > 0 ? { action, strength, until: now + EDGE_TURN_MS } : undefined;
  }

  private click({ phase, button }: MouseEvent): void {
    const action = button && BUTTON_ACTIONS[button];
    if (action && phase === 'press') {
      this.clicked.add(action);
      if (action !== 'use') this.down.add(action);
    } else if (action && phase === 'release') {
      this.down.delete(action);
    } else if (phase !== 'drag') {
      // No button is down, or the terminal does not say which one came up.
      this.down.clear();
    }
  }
}
