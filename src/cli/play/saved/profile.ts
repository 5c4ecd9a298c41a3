import type { Settings } from '../../../app/settings.ts';
import { printable } from '../../../terminal/text.ts';
import type { Match } from '../../../world/rules/match.ts';
import type { LocalTerminal } from '../local-terminal.ts';
import { type Progress, progressFile } from './progress-file.ts';
import { settingsFile } from './settings-file.ts';

/** What is kept of a player from one run to the next. Trouble with its files is reported, and stops no game. */
export class Profile {
  readonly settings: Partial<Settings>;
  private readonly problems = new Set<string>();
  private readonly settingsFile = settingsFile((problem) => this.report(problem));
  private readonly progressFile = progressFile((problem) => this.report(problem));
  private terminal: LocalTerminal | undefined;
  private followed: { readonly episode: string; readonly match: Match; savedIndex?: number } | undefined;

  constructor() {
    this.settings = this.settingsFile.read();
    process.once('exit', () => {
      for (const problem of this.problems) process.stderr.write(`halfcast: ${printable(problem)}\n`);
    });
  }

  attach(terminal: LocalTerminal): void {
    this.terminal = terminal;
    terminal.remember = (settings): void => this.settingsFile.update(() => settings);
    terminal.loop.add({ beforeTick: () => this.saveAtLevelStart() });
    if (this.problems.size > 0) terminal.session.notify([...this.problems].join(' · '));
  }

  readProgress(): Progress {
    return this.progressFile.read();
  }

  /** Saves an episode's progress from now on. */
  follow(episode: string, match: Match): void {
    this.followed = { episode, match };
  }

  private saveAtLevelStart(): void {
    const { followed } = this;
    if (!followed || followed.savedIndex === followed.match.levelIndex) return;
    const { levelIndex, loadoutAtStart: loadout, world } = followed.match;
    const { difficulty } = world.settings;
    followed.savedIndex = levelIndex;
    const checkpoint = { level: levelIndex + 1, title: world.level.title, difficulty, loadout };
    // Another look at the first level must not cost anyone their place in a later one.
    this.progressFile.update(({ episodes }) => ({
      latest: followed.episode,
      episodes: {
        ...episodes,
        [followed.episode]: (levelIndex === 0 && episodes[followed.episode]) || checkpoint,
      },
    }));
  }

  private report(problem: string): void {
    if (!this.problems.has(problem)) this.terminal?.session.notify(problem);
    this.problems.add(problem);
  }
}
