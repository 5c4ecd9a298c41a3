import type { Player } from '../actors/player.ts';
import { cellOf, type Level } from '../map/level.ts';
import type { Cause, Trigger } from '../map/trigger.ts';

interface Firing {
  readonly trigger: Trigger;
  readonly tick: number;
  /** Who set it off. */
  readonly player: Player | undefined;
}

/** Which of a level's triggers listen at which cells, which are spent, and which are about to take effect. */
export class Wiring {
  readonly pending = new Set<Firing>();
  readonly spent = new Set<Trigger>();
  /** For each cell that moves whoever steps on it, where to. */
  readonly teleports = new Map<number, number>();
  private readonly byCell = new Map<number, Trigger[]>();

  constructor(private readonly level: Level) {
    for (const trigger of level.triggers) {
      for (const cell of trigger.cause.cells) {
        if (!this.byCell.get(cell)?.push(trigger)) this.byCell.set(cell, [trigger]);
      }
    }
    this.findTeleports();
  }

  /** The triggers that can still go off. */
  get armed(): Trigger[] {
    return this.level.triggers.filter((trigger) => !this.spent.has(trigger));
  }

  listening(kind: Cause['kind'], cell: number): Trigger[] {
    return (this.byCell.get(cell) ?? []).filter(
      (trigger) => trigger.cause.kind === kind && !this.spent.has(trigger),
    );
  }

  signal(kind: Cause['kind'], cell: number, player: Player | undefined, tick: number): void {
    if (!this.byCell.has(cell)) return;
    for (const trigger of this.listening(kind, cell)) this.fire(trigger, player, tick);
  }

  /** While one firing of a trigger waits out its delay, another does not queue up behind it. */
  fire(trigger: Trigger, player: Player | undefined, tick: number): void {
    if (trigger.delay > 0 && [...this.pending].some((firing) => firing.trigger === trigger)) return;
    this.pending.add({ trigger, player, tick: tick + trigger.delay });
    if (trigger.repeats) return;
    this.spent.add(trigger);
    if (trigger.effects.some(({ kind }) => kind === 'teleport')) this.findTeleports();
  }

  private findTeleports(): void {
    this.teleports.clear();
    for (const { cause, effects, delay } of this.armed) {
      const effect = effects.findLast(({ kind }) => kind === 'teleport');
      if (cause.kind !== 'enter' || delay > 0 || effect?.kind !== 'teleport') continue;
      for (const cell of cause.cells) this.teleports.set(cell, cellOf(this.level, effect.to));
    }
  }
}
