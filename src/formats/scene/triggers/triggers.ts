import { centreOf } from '../../../world/map/level.ts';
import { CAUSES, type Cause, type Effect, type Trigger } from '../../../world/map/trigger.ts';
import { TICKS_PER_SECOND } from '../../../world/time.ts';
import { grouped, PastLimit, type Report } from '../../diagnostics.ts';
import { Words } from '../../words.ts';
import { readHeight, readText } from '../header/cells.ts';
import type { Materials } from '../header/materials.ts';
import { readAngle } from '../header/things.ts';
import type { Grid } from '../map/grid.ts';
import type { Layout } from '../map/layout.ts';
import type { Statement } from '../sort-lines.ts';
import { type Need, Places } from './places.ts';

const TRIGGERS_LIMIT = 1000;
const LONGEST_DELAY = 60 * 60 * TICKS_PER_SECOND;
/** Wall heights a second. */
const USUAL_MOVE_SPEED = 1;

const ANY_CELL: Need = { what: 'cell', holds: () => true };
const DOOR: Need = { what: 'door', holds: ({ door }) => door !== undefined };
const FLOOR: Need = {
  what: 'floor',
  holds: (tile) => !tile.walls || tile.isSeeThrough || tile.diagonal !== undefined,
};
const FOOTING: Need = { what: 'floor to walk on', holds: (tile) => !tile.walls && !tile.isBarrier };
const ENEMY: Need = { what: 'enemy', holds: (_, thing) => thing?.enemy !== undefined };
const PICKUP: Need = { what: 'pickup', holds: (_, thing) => thing?.reward !== undefined };
const HIDDEN: Need = { what: '"hidden" sprite', holds: (_, thing) => thing?.isHidden === true };
const LIGHT: Need = { what: 'light', holds: (_tile, _thing, hasLight) => hasLight };
const CAUSE_NEEDS = { use: ANY_CELL, shoot: ANY_CELL, enter: FOOTING, pickup: PICKUP, dead: ENEMY };

/** Reads the `group` and `when` statements, which need the map. */
export function readTriggers(
  statements: readonly Statement[],
  grid: Grid,
  layout: Layout,
  materials: Materials,
  report: Report,
): Trigger[] {
  const own = ['group', 'when'].flatMap((wanted) => statements.filter(({ keyword }) => keyword === wanted));
  if (own.length === 0) return [];
  const places = new Places(grid, layout);
  const triggers: Trigger[] = [];
  for (const { keyword, line, severity } of own) {
    report.attempt(() => {
      const words = new Words(line);
      words.word('a key');
      if (keyword === 'group') places.readGroup(words);
      else if (triggers.length < TRIGGERS_LIMIT) {
        triggers.push(readTrigger({ words, places, materials, layout }));
      } else throw new PastLimit(`more triggers than the limit of ${grouped(TRIGGERS_LIMIT)}`, words.line);
    }, severity);
  }
  return triggers;
}

interface Reader {
  readonly words: Words;
  readonly places: Places;
  readonly materials: Materials;
  readonly layout: Layout;
}

function readTrigger(reader: Reader): Trigger {
  const { words, places } = reader;
  const kind = words.choice('cause', CAUSES);
  const cause: Cause = { kind, cells: kind === 'start' ? [] : places.read(words, CAUSE_NEEDS[kind]) };
  let repeats = words.accept('again');
  const delay = words.accept('after') ? words.duration() : 0;
  if (delay > LONGEST_DELAY) throw words.problem('the delay is longer than the limit of an hour');
  repeats ||= words.accept('again');
  words.expect('then');
  const effects = [readEffect(reader)];
  while (!words.isDone) {
    words.expect('and');
    effects.push(readEffect(reader));
  }
  return { cause, delay, repeats, effects };
}

function readEffect(reader: Reader): Effect {
  const { words, places, materials } = reader;
  const readers: Record<Effect['kind'], () => Effect> = {
    open: () => ({ kind: 'open', cells: places.read(words, DOOR) }),
    close: () => ({ kind: 'close', cells: places.read(words, DOOR) }),
    move: () => readMove(reader),
    light: () => ({ kind: 'light', cells: places.read(words, LIGHT), color: words.color() }),
    paint: () => {
      const surface = words.choice('surface', ['wall', 'floor', 'ceiling']);
      const cells = places.read(words, surface === 'wall' ? ANY_CELL : FLOOR);
      return { kind: 'paint', surface, cells, material: materials.use(words) };
    },
    wake: () => ({ kind: 'wake', cells: places.read(words, ENEMY) }),
    spawn: () => ({ kind: 'spawn', cells: places.read(words, HIDDEN) }),
    teleport: () => readTeleport(reader),
    say: () => ({ kind: 'say', text: readText(words) }),
    exit: () => ({ kind: 'exit' }),
  };
  return readers[words.choice('effect', Object.keys(readers) as Effect['kind'][])]();
}

function readMove({ words, places }: Reader): Effect {
  const surface = words.choice('surface', ['floor', 'ceiling']);
  const cells = places.read(words, FLOOR);
  words.expect('to');
  const height = readHeight(words, 'the height');
  const speed = words.accept('speed') ? words.number('speed', 0.01, 60) : USUAL_MOVE_SPEED;
  return { kind: 'move', surface, cells, height, speed };
}

function readTeleport({ words, places, layout }: Reader): Effect {
  const cells = places.read(words, FOOTING);
  if (cells.length > 1) {
    throw words.problem(`a teleport goes to one cell, and this place has ${grouped(cells.length)}`);
  }
  const angle = words.accept('facing') ? readAngle(words) : layout.start.angle;
  return { kind: 'teleport', to: { ...centreOf(cells[0], layout.width), angle } };
}
