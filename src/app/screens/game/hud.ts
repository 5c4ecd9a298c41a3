import { WAITING_TICKS } from '../../../world/actors/intent.ts';
import type { Player } from '../../../world/actors/player.ts';
import { signNear } from '../../../world/behaviour/using.ts';
import type { Match } from '../../../world/rules/match.ts';
import { TEAMS } from '../../../world/rules/rules.ts';
import { TICK_MS, TICKS_PER_SECOND } from '../../../world/time.ts';
import type { Obituary } from '../../../world/world.ts';

const NOTICE_TICKS = 2.5 * TICKS_PER_SECOND;
/** A long notice stays this much longer for each character past a short one's. */
const READING = { shortNotice: 32, ticksPerCharacter: 4 };
const OBITUARY_TICKS = 5 * TICKS_PER_SECOND;

export interface Box {
  readonly title: string;
  /** A name, its value, and perhaps the colour of a player whom it is about. */
  readonly rows: readonly (readonly [string, string, number?])[];
  readonly footer?: string;
}

export interface Phrase {
  readonly text: string;
  readonly color?: number;
}

/** All the words over the picture, as plain data. The screen is redrawn when this changes. */
export interface Hud {
  /** Undefined in a scene that is only for walking round. */
  readonly health: number | undefined;
  readonly armor: number;
  readonly weapon: { readonly name: string; readonly shots: number | undefined } | undefined;
  readonly keys: readonly string[];
  readonly score: string | undefined;
  readonly notice: string | undefined;
  readonly boss: { readonly name: string; readonly share: number } | undefined;
  readonly feed: readonly (readonly Phrase[])[];
  readonly box: Box | undefined;
  /** One line low on the screen, which leaves the view free. */
  readonly caption: string | undefined;
}

export interface HudOptions {
  readonly showsScores: boolean;
  /** Whose eyes the player is looking through. */
  readonly watched: Player;
}

export function describeHud(match: Match, player: Player, { showsScores, watched }: HudOptions): Hud {
  const { world, rules } = match;
  const { weapon, weapons } = watched.inventory;
  const isFight = weapon !== undefined || world.enemies.length > 0 || player.lastWound !== undefined;
  const shots = weapon && watched.inventory.shotsOf(weapon);
  const namesWeapon = weapon !== undefined && (weapons.length > 1 || shots !== Infinity);
  return {
    health: isFight ? watched.health : undefined,
    armor: watched.armor,
    weapon: namesWeapon ? { name: weapon.name, shots: shots === Infinity ? undefined : shots } : undefined,
    keys: rules.isVersus ? [] : [...world.keys],
    score: rules.isVersus ? standing(match, player) : player.score > 0 ? `${player.score} points` : undefined,
    notice: noticeOf(match, player),
    boss: bossOf(match),
    feed: rules.isShared
      ? world.obituaries.filter(({ tick }) => world.tick - tick < OBITUARY_TICKS).map(obituary)
      : [],
    box: boxOf(match, player, showsScores),
    caption: world.isFinished ? undefined : captionOf(match, player, watched),
  };
}

function noticeOf({ world }: Match, player: Player): string | undefined {
  const extra = Math.max(0, player.notice.length - READING.shortNotice) * READING.ticksPerCharacter;
  return world.tick < player.noticeTick + NOTICE_TICKS + extra ? player.notice : signNear(world, player);
}

function bossOf({ world }: Match): Hud['boss'] {
  const boss = world.enemies.find(
    (enemy) => enemy.isAwake && enemy.isAlive && enemy.traits.bossName !== undefined,
  );
  return (
    boss && {
      name: boss.traits.bossName as string,
      share: boss.health / (boss.origin.kind.enemy?.health ?? 1),
    }
  );
}

function standing(match: Match, player: Player): string {
  const time = clockTime(match.ticksLeft + TICKS_PER_SECOND - 1);
  if (match.rules.hasTeams) {
    return `${match.teamFrags.map((frags, team) => `${TEAMS[team].name} ${frags}`).join(' ')} of ${match.fragLimit} · ${time}`;
  }
  const place = 1 + match.players.filter(({ frags }) => frags > player.frags).length;
  return `#${place} · ${player.frags} of ${match.fragLimit} frags · ${time}`;
}

function obituary({ victim, killer }: Obituary): Phrase[] {
  const named = ({ name, color }: Player): Phrase => ({ text: name, color });
  if (!killer) return [named(victim), { text: ' died' }];
  return killer === victim
    ? [named(victim), { text: ' blew up' }]
    : [named(killer), { text: ' shot ' }, named(victim)];
}

function captionOf({ world, rules }: Match, player: Player, watched: Player): string | undefined {
  const seconds = Math.ceil((world.closingTick - world.tick) / TICKS_PER_SECOND);
  const parts = [
    ...(rules.isShared && !player.isAlive ? ['You died', 'Press E to respawn'] : []),
    ...(rules.isShared && seconds < Infinity ? [`The exit closes in ${seconds}`] : []),
    ...(watched === player ? [] : [`Watching ${watched.name}`]),
  ];
  return parts.length > 0 ? parts.join(' · ') : undefined;
}

function boxOf(match: Match, player: Player, showsScores: boolean): Box | undefined {
  const { world, rules } = match;
  if (world.isFinished && rules.isVersus) {
    return { ...scoreTable(match), title: verdict(match), footer: 'The next match starts soon' };
  }
  if (showsScores) return scoreTable(match);
  if (world.isFinished) return summary(match, player);
  return player.isAlive || rules.isShared
    ? undefined
    : { title: 'You died', rows: [], footer: 'Press E to try again' };
}

function summary(match: Match, player: Player): Box {
  const { world, isLastLevel } = match;
  const ticks = world.tick - world.startTick;
  const dead = world.enemies.filter((enemy) => !enemy.isAlive).length;
  const rows: [string, string][] = [
    ['Time', clockTime(ticks)],
    ['Enemies', `${dead} of ${dead + world.enemiesLeft}`],
    ['Treasure', `${world.treasuresFound} of ${world.treasures}`],
  ];
  if (world.secrets > 0) rows.push(['Secrets', `${world.secretsFound} of ${world.secrets}`]);
  rows.push(['Score', String(player.score)]);
  if (isLastLevel && match.earlierTicks > 0) {
    rows.push(['Whole game', clockTime(match.earlierTicks + ticks)], ['Deaths', String(player.deaths)]);
  }
  const title = `${world.level.title} cleared${isLastLevel ? ': you won' : ''}`;
  return { title, rows, footer: isLastLevel ? 'Press E to play again' : 'Press E to go on' };
}

function scoreTable({ players, rules }: Match): Box {
  const columns = (values: (string | number)[]): string =>
    values.map((value) => String(value).padStart(7)).join('');
  const roundTrip = ({ isBot, intent }: Player): string =>
    isBot ? 'bot' : `${Math.round((Math.max(0, intent.delay - WAITING_TICKS) * TICK_MS) / 10) * 10} ms`;
  const figures = (player: Player): (string | number)[] => [
    ...(rules.isVersus ? [player.frags] : [player.score, player.kills]),
    player.deaths,
    ...(rules.isShared ? [roundTrip(player)] : []),
  ];
  const headings = [
    ...(rules.isVersus ? ['frags'] : ['points', 'kills']),
    'deaths',
    ...(rules.isShared ? ['ping'] : []),
  ];
  const ranked = players.toSorted(
    (a, b) =>
      (rules.hasTeams ? a.team - b.team : 0) || b.frags - a.frags || b.score - a.score || a.deaths - b.deaths,
  );
  return {
    title: 'Scores',
    rows: [
      ['', columns(headings)],
      ...ranked.map((player) => [player.name, columns(figures(player)), player.color] as const),
    ],
  };
}

function verdict(match: Match): string {
  const sides = match.rules.hasTeams
    ? match.teamFrags.map((frags, team) => ({ name: TEAMS[team].name, frags }))
    : match.players;
  const [first, second] = sides.toSorted((a, b) => b.frags - a.frags);
  return !first || first.frags === second?.frags ? 'Scores: a draw' : `Scores: ${first.name} wins`;
}

function clockTime(ticks: number): string {
  const seconds = Math.floor(ticks / TICKS_PER_SECOND);
  return `${Math.floor(seconds / 60)}:${String(seconds % 60).padStart(2, '0')}`;
}
