import { openDocument } from '../../app/open.ts';
import { BUNDLED_GAME, bundledNameOf } from '../../formats/bundled.ts';
import type { Diagnostic } from '../../formats/diagnostics.ts';
import { quotePath } from '../../formats/words.ts';
import { printable } from '../../terminal/text.ts';
import { checkSettings } from '../play/game.ts';
import { Simulation } from '../simulation.ts';
import {
  DEFAULT_SIZE,
  formatSetting,
  readSetting,
  type SettingName,
  type Settings,
} from '../syntax/settings.ts';
import { readName } from '../syntax/values.ts';
import { Driver } from './driver.ts';
import { parse } from './errors.ts';
import { type GameMap, mapOf } from './map.ts';
import { Player } from './player.ts';
import type { OpenOptions, State } from './types.ts';

/** A scene, height map or image, opened. Its own moves and state are those of its first player. */
export class Game extends Player {
  readonly warnings: readonly Diagnostic[];
  private readonly simulation: Simulation;

  /** Takes a file or a bundled name, and with neither opens the Keep. Throws a FileError if it cannot be used. */
  constructor(file: string = BUNDLED_GAME, options: OpenOptions = {}) {
    const settings = settingsOf(options);
    const { document, warnings } = openDocument(file, bundledNameOf(file) ? { onDemand: true } : {});
    for (const [, message] of checkSettings(document, settings)) throw new RangeError(printable(message));
    const simulation = new Simulation(document, settings);
    super(new Driver(simulation));
    this.simulation = simulation;
    this.warnings = warnings;
  }

  get ticks(): number {
    return this.simulation.ticks;
  }

  get map(): GameMap {
    const { match } = this.simulation;
    if (!match) throw new RangeError('only a scene has a map');
    return mapOf(match.world);
  }

  /** Everyone's state by name, bots included. */
  get players(): Readonly<Record<string, State>> {
    return this.simulation.states() as Record<string, State>;
  }

  /** Joins a player, unless they are there already. More than one needs a `mode`. */
  player(name: string, { start }: Pick<OpenOptions, 'start'> = {}): Player {
    const { director, match } = this.simulation;
    parse(quotePath(name), readName);
    if (!match?.rules.isShared && director.players.size > 0 && !director.players.has(name)) {
      throw new RangeError('a second player needs a mode: coop, deathmatch or teams');
    }
    director.select(name);
    const driver = new Driver(this.simulation, name);
    if (start) driver.step('start', start);
    return new Player(driver);
  }

  /** Lets time pass until every `meanwhile` move is done. */
  waitForAll(): this {
    return this.step('wait', 'for all');
  }
}

function settingsOf(options: OpenOptions): Settings {
  const { columns = DEFAULT_SIZE.columns, rows = DEFAULT_SIZE.rows, seed, loadout } = options;
  const lines: Partial<Record<SettingName, string | number>> = {
    size: `${columns}x${rows}`,
    fov: options.fov,
    at: options.start?.join(' '),
    enemiesSleep: options.enemies,
    difficulty: options.difficulty,
    firstLevel: options.level,
    loadout: loadout && formatSetting('loadout', loadout),
    mode: options.mode,
    bots: options.bots,
    skill: options.skill,
    fragLimit: options.fragLimit,
    timeLimit: options.timeLimit,
  };
  const given = Object.entries(lines).filter(([, value]) => value !== undefined);
  const read = given.map(([name, value]) =>
    parse(String(value), (words) => readSetting(name as SettingName, words)),
  );
  return Object.assign({ seed }, ...read);
}
