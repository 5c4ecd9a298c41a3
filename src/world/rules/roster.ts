import { Player } from '../actors/player.ts';
import { Bot, type Skill } from '../bot/bot.ts';
import { TICKS_PER_SECOND } from '../time.ts';
import { PLAYER_COLORS, type Rules, TEAMS } from './rules.ts';

/** Someone who leaves and comes back within this time has their place and score again. */
export const REJOIN_TICKS: number = 10 * 60 * TICKS_PER_SECOND;
const MOST_KEPT_PLACES = 256;
const BOT_NAMES = ['Ash', 'Birch', 'Cedar', 'Elm', 'Hazel', 'Larch', 'Rowan', 'Yew'];
/** With no skill asked for, bots take these in turn. */
const MIXED_SKILLS: readonly Skill[] = ['regular', 'novice', 'expert'];

export interface KeptPlace {
  readonly player: Player;
  readonly leftTick: number;
  /** Which of the match's worlds they left. */
  readonly attempt: number;
}

/** Who is in a match: people, the bots that fill empty places, and the places kept for those who dropped out. */
export class Roster {
  readonly players: Player[] = [];
  readonly bots: Bot[] = [];
  readonly kept = new Map<string, KeptPlace>();
  private arrivals = 0;

  constructor(private readonly rules: Rules) {}

  get people(): Player[] {
    return this.players.filter((player) => !player.isBot);
  }

  /** Gives a newcomer a team and a colour. One who comes back keeps theirs, if the colour is still free. */
  add(player: Player, isBack = false): void {
    const { rules, players } = this;
    if (rules.hasTeams) {
      if (!isBack) player.team = smallerTeam(player.isBot ? players : this.people);
      player.color = TEAMS[player.team].color;
    } else {
      const wearers = (color: number): number => players.filter((other) => other.color === color).length;
      if (!isBack || wearers(player.color) > 0) {
        [player.color] = PLAYER_COLORS.toSorted((a, b) => wearers(a) - wearers(b));
      }
      player.team = rules.isVersus ? this.arrivals : 0;
    }
    this.arrivals++;
    players.push(player);
  }

  remove(player: Player): void {
    this.players.splice(this.players.indexOf(player), 1);
    const bot = this.bots.findIndex((other) => other.player === player);
    if (bot >= 0) this.bots.splice(bot, 1);
  }

  keep(place: KeptPlace): void {
    const { kept } = this;
    kept.delete(place.player.name);
    kept.set(place.player.name, place);
    for (const [name, { leftTick }] of kept) {
      if (kept.size > MOST_KEPT_PLACES || place.leftTick - leftTick > REJOIN_TICKS) kept.delete(name);
    }
  }

  /** Takes the place that is kept under a name, if there is one. */
  claim(name: string, tick: number): KeptPlace | undefined {
    const place = this.kept.get(name);
    this.kept.delete(name);
    return place && tick - place.leftTick <= REJOIN_TICKS ? place : undefined;
  }

  /** Removes and adds bots until there are so many, and the teams are as even as bots can make them. */
  setBots(count: number, skill: Skill | undefined, seed: number): Player[] {
    const { bots, players, rules } = this;
    const onTeam = (team: number): number => players.filter((player) => player.team === team).length;
    const spare = (): Bot | undefined =>
      bots.findLast(({ player }) => rules.hasTeams && onTeam(player.team) > onTeam(1 - player.team));
    const namesake = bots.find(({ player }) => this.people.some(({ name }) => name === player.name));
    if (namesake) this.remove(namesake.player);
    while (bots.length > count) this.remove((spare() ?? (bots.at(-1) as Bot)).player);
    const unbalancing = Math.abs(onTeam(0) - onTeam(1)) > 1 ? spare() : undefined;
    if (unbalancing) this.remove(unbalancing.player);
    const added: Player[] = [];
    for (let number = 0; bots.length < count; number++) {
      const round = Math.floor(number / BOT_NAMES.length);
      const name = `${BOT_NAMES[number % BOT_NAMES.length]}${round > 0 ? round + 1 : ''}-bot`;
      if (players.some((player) => player.name === name)) continue;
      const player = new Player(name, true);
      bots.push(
        new Bot(player, {
          skill: skill ?? MIXED_SKILLS[number % MIXED_SKILLS.length],
          seed: seed + this.arrivals,
        }),
      );
      this.add(player);
      added.push(player);
    }
    return added;
  }
}

function smallerTeam(players: readonly Player[]): number {
  return Number(2 * players.filter(({ team }) => team === 0).length > players.length);
}
