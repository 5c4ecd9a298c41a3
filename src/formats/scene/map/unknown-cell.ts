import { quote } from '../../diagnostics.ts';
import type { Enclosure } from './enclosure.ts';
import { BLANK, type Grid } from './grid.ts';
import { NOTHING, PART_WALL, WALL } from './roles.ts';

/** Enough of a character's cells to tell how it is used. */
const SAMPLE_SIZE = 1000;

interface Surroundings {
  readonly grid: Grid;
  readonly roles: Uint8Array;
  readonly enclosure: Enclosure;
}

/** Says what becomes of a character that nothing declares, and gives the line that would declare it. */
export function describeUnknown(first: number, surroundings: Surroundings, strict: boolean): string {
  const { grid, enclosure } = surroundings;
  const [line, index] = grid.place(first);
  const character = String.fromCodePoint(line.text.codePointAt(index) ?? BLANK);
  const name = `unknown cell ${quote(character)}`;
  if (strict) return `${name}: the subject has only 0, 1, N, S, E and W`;
  const reading = `${name} is read as floor, or as wall where floor would open the map`;
  if (!/^[!-~]$/.test(character)) return `${reading}; only an ASCII character can be given a meaning`;

  const cells: number[] = [];
  for (let cell = first; cell >= 0 && cells.length < SAMPLE_SIZE; ) {
    cells.push(cell);
    cell = grid.characters.indexOf(grid.characters[first], cell + 1);
  }
  const declaration = `add the line: cell ${character === '#' ? '"#"' : character}`;
  if (cells.some((cell) => enclosure.isSealing(cell))) return `${reading}; for a wall, ${declaration} wall`;
  if (cells.every((cell) => isDoorway(cell, surroundings))) {
    return `${reading}; it always stands between two walls, so for a door, ${declaration} door`;
  }
  return `${reading}; to make it floor (or a wall, a door or a sprite), ${declaration} floor`;
}

/** Walls to either side, perhaps past the other leaf of a double door, and a way through. */
function isDoorway(cell: number, { grid, roles }: Surroundings): boolean {
  const x = cell % grid.width;
  const y = (cell - x) / grid.width;
  const isWall = (dx: number, dy: number): boolean =>
    [WALL, PART_WALL, NOTHING].includes(roles[grid.at(x + dx, y + dy)]);
  const isJamb = (dx: number, dy: number): boolean =>
    isWall(dx, dy) || (grid.at(x + dx, y + dy) === grid.characters[cell] && isWall(2 * dx, 2 * dy));
  const spans = (dx: number, dy: number): boolean =>
    isJamb(dx, dy) && isJamb(-dx, -dy) && !(isWall(dy, dx) && isWall(-dy, -dx));
  return spans(1, 0) || spans(0, 1);
}
