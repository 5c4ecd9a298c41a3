import { length } from '../../math/scalar.ts';
import { exposedPointOfCell } from '../combat/aim.ts';
import { cellOf, centreOf, type Level, type Thing } from '../map/level.ts';
import { cellsWhere, neighboursOf } from '../map/regions.ts';
import { Terrain } from '../map/terrain.ts';
import type { Trigger } from '../map/trigger.ts';
import { EYE_HEIGHT } from '../physics/body.ts';
import { Wiring } from '../rules/wiring.ts';
import { explainImpasse, type Impasse, keyOf } from './impasse.ts';
import { Navigator } from './navigator.ts';
import { findRoute, Search } from './search.ts';

/** After trying this many orders of one-way choices, a level gets the benefit of the doubt. */
const MOST_BRANCHES = 200;
/** A switch or an enemy is looked for from this many cells away. */
const LONGEST_SHOT = 24;

/** What a player can achieve: taking a pickup, killing an enemy, or setting off a trigger. */
type Gain = Thing | Trigger;

/** The map at its most helpful, once some gains have been made. A floor that has moved can be at either height. */
interface Situation {
  readonly navigator: Navigator;
  readonly teleports: ReadonlyMap<number, number>;
  readonly revealed: ReadonlySet<number>;
  readonly position: number;
}

/** Undefined if a level can be won, or has no exit and is only for walking round. Fights are taken to be won. */
export function whyUnwinnable(level: Level): Impasse | undefined {
  const hasExit = level.tiles.some((tile) => tile.isExit) || level.triggers.some(ends);
  return hasExit ? new Solver(level).solve() : undefined;
}

const ends = ({ effects }: Trigger): boolean => effects.some(({ kind }) => kind === 'exit');
const isTrigger = (gain: Gain): gain is Trigger => 'cause' in gain;

class Solver {
  private readonly exitCells: number[];
  /** Where a player can take an exit. */
  private readonly exits: Set<number>;
  private readonly gains: Gain[];
  private readonly tried = new Set<string>();
  /** The dead end at which most had been gained. */
  private furthest: { situation: Situation; gained: ReadonlySet<Gain>; isTrapped: boolean } | undefined;

  constructor(private readonly level: Level) {
    this.exitCells = cellsWhere(level, (tile) => tile.isExit);
    this.exits = new Set(
      this.exitCells.flatMap((cell) =>
        level.tiles[level.cells[cell]].walls ? neighboursOf(cell, level.width) : cell,
      ),
    );
    const hunted = new Set(level.triggers.flatMap(({ cause }) => (cause.kind === 'dead' ? cause.cells : [])));
    const matters = (thing: Thing): boolean =>
      keyOf(thing.kind) !== undefined || (thing.kind.enemy !== undefined && hunted.has(cellOf(level, thing)));
    this.gains = [...level.things.filter(matters), ...level.triggers];
  }

  solve(): Impasse | undefined {
    const { level } = this;
    // An included file may declare an exit that this map does not use.
    if (this.exitCells.length === 0 && !level.triggers.some(ends)) return undefined;
    if (this.canWin(cellOf(level, level.start), new Set(), false)) return undefined;
    const { situation, isTrapped } = this.furthest as NonNullable<Solver['furthest']>;
    return explainImpasse({ ...situation, isTrapped, exits: this.exits, exitCell: this.exitCells[0] });
  }

  /** Makes every gain that can be come back from. Then tries each of the others in turn. */
  private canWin(position: number, gained: Set<Gain>, isTrapped: boolean): boolean {
    const key = `${position} ${this.gains.map((gain) => Number(gained.has(gain))).join('')}`;
    if (this.tried.has(key)) return false;
    if (this.tried.add(key).size > MOST_BRANCHES) return true;
    for (;;) {
      const situation = this.situationAt(position, gained);
      const search = new Search(situation.navigator, situation.teleports, position);
      if (search.run((cell) => this.exits.has(cell)) !== undefined) return true;
      const free: Gain[] = [];
      const oneWay: [Gain, number][] = [];
      for (const gain of this.gains) {
        const jump = isTrigger(gain)
          ? gain.effects.findLast((effect) => effect.kind === 'teleport')
          : undefined;
        if (gained.has(gain) && !(jump && (gain as Trigger).repeats)) continue;
        const cell = this.placeToGain(gain, gained, situation, search);
        if (cell === undefined) continue;
        if (isTrigger(gain) && ends(gain)) return true;
        if (jump) oneWay.push([gain, cellOf(this.level, jump.to)]);
        else if (canReturn(situation, search, cell)) free.push(gain);
        else oneWay.push([gain, cell]);
      }
      for (const gain of free) gained.add(gain);
      if (free.length > 0) continue;
      if (gained.size > (this.furthest?.gained.size ?? -1)) this.furthest = { situation, gained, isTrapped };
      return oneWay.some(([gain, cell]) => this.canWin(cell, new Set([...gained, gain]), true));
    }
  }

  private situationAt(position: number, gained: ReadonlySet<Gain>): Situation {
    const { level } = this;
    const terrain = new Terrain(level);
    const wiring = new Wiring(level);
    const keys = new Set<string>();
    const revealed = new Set<number>();
    for (const thing of level.things) if (thing.kind.explodes) terrain.posts.delete(cellOf(level, thing));
    for (const gain of gained) {
      if (!isTrigger(gain)) {
        keys.add(keyOf(gain.kind) ?? '');
        continue;
      }
      wiring.fire(gain, undefined, 0);
      for (const effect of gain.effects) {
        for (const cell of 'cells' in effect ? effect.cells : []) {
          if (effect.kind === 'spawn') revealed.add(cell);
          else if (effect.kind === 'open') {
            terrain.doors.prop(cell % level.width, Math.floor(cell / level.width));
          } else if (effect.kind === 'move' && effect.surface === 'floor') {
            terrain.stops.set(cell, [...(terrain.stops.get(cell) ?? [terrain.floorOf(cell)]), effect.height]);
          } else if (effect.kind === 'move' && terrain.heights) {
            terrain.heights.tops[cell] = Math.max(terrain.heights.tops[cell], effect.height);
          }
        }
      }
    }
    return { navigator: Navigator.forPlayer(terrain, keys), teleports: wiring.teleports, revealed, position };
  }

  /** A cell within reach from which a gain can be made now. */
  private placeToGain(
    gain: Gain,
    gained: ReadonlySet<Gain>,
    situation: Situation,
    search: Search,
  ): number | undefined {
    const { level } = this;
    const isThere = (thing: Thing): boolean =>
      !thing.kind.isHidden || situation.revealed.has(cellOf(level, thing));
    const reached = (cells: readonly number[]): number | undefined => cells.find((cell) => search.has(cell));
    if (!isTrigger(gain)) {
      const home = cellOf(level, gain);
      if (!isThere(gain)) return undefined;
      if (gain.kind.reward) return reached([home]);
      if (level.weapons.length === 0) return undefined;
      const { behaviours, speed = 0 } = gain.kind.enemy ?? {};
      const comes = (): boolean =>
        speed > 0 &&
        findRoute(situation.navigator, new Map(), home, (cell) => search.has(cell)) !== undefined;
      const canCollect =
        search.has(home) || keyOf(gain.kind) === undefined || behaviours?.has('flies') || comes();
      return canCollect ? this.vantage(home, situation, search) : undefined;
    }
    const { kind, cells } = gain.cause;
    const thingsThere = (): Thing[] => level.things.filter((thing) => cells.includes(cellOf(level, thing)));
    switch (kind) {
      case 'start':
        return situation.position;
      case 'dead':
        return thingsThere().every((thing) => !thing.kind.enemy || gained.has(thing))
          ? situation.position
          : undefined;
      case 'enter':
        return reached(cells);
      case 'pickup':
        return reached(
          thingsThere()
            .filter(isThere)
            .map((thing) => cellOf(level, thing)),
        );
      case 'use':
        return reached(cells.flatMap((cell) => [cell, ...neighboursOf(cell, level.width)]));
      case 'shoot':
        if (level.weapons.length === 0) return undefined;
        return cells.map((cell) => this.vantage(cell, situation, search)).find((cell) => cell !== undefined);
    }
  }

  /** The cell within reach that sees another, and is nearest to the player. */
  private vantage(target: number, { navigator, position }: Situation, search: Search): number | undefined {
    const { terrain } = navigator;
    const { width, height } = this.level;
    const { x, y } = centreOf(target, width);
    const player = centreOf(position, width);
    let best: number | undefined;
    let nearest = Infinity;
    for (
      let row = Math.max(0, Math.floor(y) - LONGEST_SHOT);
      row < Math.min(height, y + LONGEST_SHOT);
      row++
    ) {
      for (
        let column = Math.max(0, Math.floor(x) - LONGEST_SHOT);
        column < Math.min(width, x + LONGEST_SHOT);
        column++
      ) {
        const cell = row * width + column;
        const distance = length(column - player.x, row - player.y);
        if (distance >= nearest || !search.has(cell)) continue;
        const eye = { ...navigator.waypoint(cell), z: terrain.floorOf(cell) + EYE_HEIGHT };
        if (exposedPointOfCell(navigator, eye, target)) [best, nearest] = [cell, distance];
      }
    }
    return best;
  }
}

function canReturn({ navigator, teleports, position }: Situation, search: Search, cell: number): boolean {
  if (!navigator.terrain.heights && teleports.size === 0) return true;
  const route = search.routeTo(cell);
  const isTwoWay = route.every(
    (here, i) => i === 0 || (!teleports.has(here) && navigator.canStep(here, route[i - 1])),
  );
  return isTwoWay || findRoute(navigator, teleports, cell, (other) => other === position) !== undefined;
}
