import { Random } from '../../math/random.ts';
import { Destructible, Enemy } from '../actors/enemy.ts';
import { Inventory } from '../actors/inventory.ts';
import { Missile } from '../actors/missile.ts';
import { Pickups } from '../actors/pickups.ts';
import { Player } from '../actors/player.ts';
import { Bot } from '../bot/bot.ts';
import { Fighter } from '../bot/fighter.ts';
import { Pilot } from '../bot/pilot.ts';
import { Clip } from '../map/clip.ts';
import { Doors } from '../map/doors.ts';
import type { Level } from '../map/level.ts';
import { Playback } from '../map/material.ts';
import { Terrain } from '../map/terrain.ts';
import { FlowField } from '../navigation/flow-field.ts';
import { Navigator } from '../navigation/navigator.ts';
import { Crowd } from '../physics/crowd.ts';
import { Machinery } from '../physics/machinery.ts';
import { World } from '../world.ts';
import { Match } from './match.ts';
import { Roster } from './roster.ts';
import { Wiring } from './wiring.ts';

// A running match, flattened so that another process can carry on from it. Both ends have read the same levels,
// so whatever belongs to a level goes by number. It is for one version of halfcast, and is never stored.

/** Every class that a match's state is made of. None of them may hold a function. */
const CLASSES: readonly { prototype: object }[] = [
  Object,
  Array,
  Map,
  Set,
  Bot,
  Crowd,
  Destructible,
  Doors,
  Enemy,
  Fighter,
  FlowField,
  Inventory,
  Machinery,
  Match,
  Missile,
  Navigator,
  Pickups,
  Pilot,
  Playback,
  Player,
  Random,
  Roster,
  Terrain,
  Wiring,
  World,
];

/** A primitive or a typed array as it is, or a reference: to a node, or if negative, to a part of a level. */
type Value = unknown;

/** `structuredClone` and `v8.serialize` can carry it. */
export interface Snapshot {
  readonly levels: number;
  /** Each is a place in `CLASSES`, then the keys and values of its contents in turn. */
  readonly nodes: readonly (readonly [kind: number, ...contents: Value[]])[];
}

export function takeSnapshot(match: Match): Snapshot {
  const numbers = new Map<object, number>([...partsOf(match.levels)].map((part, i) => [part, -1 - i]));
  const objects: object[] = [];
  const encode = (value: unknown): Value => {
    if (typeof value !== 'object' || value === null) return value;
    if (!numbers.has(value) && ArrayBuffer.isView(value)) return value;
    if (!numbers.has(value)) numbers.set(value, objects.push(value) - 1);
    return [numbers.get(value)];
  };
  encode(match);
  const nodes: [number, ...Value[]][] = [];
  for (const object of objects) {
    const kind = CLASSES.findIndex(({ prototype }) => prototype === Object.getPrototypeOf(object));
    if (kind < 0) throw new Error(`a snapshot cannot hold a ${object.constructor.name}`);
    nodes.push([kind, ...entriesOf(object).flat().map(encode)]);
  }
  return { levels: match.levels.length, nodes };
}

export function restoreSnapshot(first: Level, { levels: count, nodes }: Snapshot): Match {
  const levels = [first];
  while (levels.length < count) levels.push(levels[levels.length - 1].next?.() as Level);
  const parts = [...partsOf(levels)];
  const objects = nodes.map(
    ([kind]): object => [{}, [], new Map(), new Set()][kind] ?? Object.create(CLASSES[kind].prototype),
  );
  const decode = (value: Value): unknown =>
    Array.isArray(value) ? (value[0] < 0 ? parts[-1 - value[0]] : objects[value[0]]) : value;
  for (const [i, node] of nodes.entries()) {
    const object = objects[i];
    for (let at = 1; at < node.length; at += 2) {
      if (object instanceof Map) object.set(decode(node[at]), decode(node[at + 1]));
      else if (object instanceof Set) object.add(decode(node[at]));
      else Reflect.set(object, node[at] as string, decode(node[at + 1]));
    }
  }
  return objects[0] as Match;
}

function entriesOf(object: object): unknown[][] {
  return object instanceof Map || object instanceof Set ? [...object.entries()] : Object.entries(object);
}

/** Every object that the levels are made of, down to clips, in an order that is the same in any process. */
function partsOf(levels: readonly Level[]): Set<object> {
  const parts = new Set<object>(levels.flatMap((level) => [level, level.avatar(), level.spareWeapon()]));
  for (const part of parts) {
    if (part instanceof Clip || ArrayBuffer.isView(part)) continue;
    for (const [, value] of entriesOf(part)) {
      if (typeof value === 'object' && value !== null) parts.add(value);
    }
  }
  return parts;
}
