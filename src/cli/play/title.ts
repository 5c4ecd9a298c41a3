import { Client } from '../../app/client.ts';
import { arenaNames, EPISODES } from '../../app/episodes.ts';
import { choice, type MenuItem, type MenuPage } from '../../app/menu/page.ts';
import { settingItem } from '../../app/menu/settings-page.ts';
import { openBundledLevels } from '../../app/open.ts';
import { GameModel } from '../../app/screens/game/game-model.ts';
import type { Skill } from '../../world/bot/bot.ts';
import type { Level } from '../../world/map/level.ts';
import type { MatchOptions } from '../../world/rules/match.ts';
import { LocalTerminal, type TerminalOptions, windowSize } from './local-terminal.ts';
import type { Profile } from './saved/profile.ts';
import type { Progress } from './saved/progress-file.ts';

const VERSUS_MODES = ['deathmatch', 'teams'] as const;
const BOT_COUNTS = ['1', '2', '3', '4', '5', '6', '7'];
const BOT_SKILLS: readonly (Skill | 'mixed')[] = ['mixed', 'novice', 'regular', 'expert'];

/** The title menu over an episode's first view, and the games that it starts. */
export class Title {
  readonly terminal: LocalTerminal;
  private readonly opened = new Map<string, readonly Level[]>();
  private progress: Progress;
  private episode: (typeof EPISODES)[number];

  constructor(
    private readonly profile: Profile,
    options: TerminalOptions,
  ) {
    this.progress = profile.readProgress();
    this.episode = EPISODES.find(({ name }) => name === this.progress.latest) ?? EPISODES[0];
    const { model, client } = this.backdrop(options.settings?.fov);
    this.terminal = new LocalTerminal(model, options, client);
    this.terminal.menuItems = [{ label: 'Leave this game', run: () => this.reopen() }];
    this.terminal.session.overlay.open(this.page());
  }

  private levelsOf(name: string): readonly Level[] {
    const levels = this.opened.get(name) ?? openBundledLevels(name);
    this.opened.set(name, levels);
    return levels;
  }

  private backdrop(fov: number | undefined): { model: GameModel; client: Client } {
    const model = new GameModel(this.levelsOf(this.episode.name), { fov, match: { enemiesSleep: true } });
    const client = new Client(model.join('player'), windowSize());
    client.isBare = true;
    return { model, client };
  }

  private showEpisode(): void {
    const { model, client } = this.backdrop(this.terminal.session.settings.fov);
    this.terminal.replaceModel(model, client);
  }

  private reopen(): void {
    this.progress = this.profile.readProgress();
    this.showEpisode();
    this.terminal.session.overlay.open(this.page());
  }

  private start(name: string, match: MatchOptions): GameModel {
    const model = new GameModel(this.levelsOf(name), { fov: this.terminal.session.settings.fov, match });
    this.terminal.replaceModel(model);
    return model;
  }

  private play(options: MatchOptions): void {
    const { name } = this.episode;
    this.profile.follow(name, this.start(name, options).match);
  }

  private page(): MenuPage {
    const { session } = this.terminal;
    const titles = EPISODES.map(({ title }) => title);
    const chooseEpisode = (title: string): void => {
      this.episode = EPISODES[titles.indexOf(title)];
      this.showEpisode();
    };
    return {
      title: '',
      isTitle: true,
      items: () => [
        ...this.playItems(),
        choice('Episode', titles, this.episode.title, chooseEpisode),
        settingItem(session, 'difficulty', 'Difficulty'),
        { label: 'Deathmatch', page: () => this.deathmatchPage() },
        ...session.overlay.commonItems(),
      ],
    };
  }

  private playItems(): MenuItem[] {
    const saved = this.progress.episodes[this.episode.name];
    const playAfresh = (): void => this.play({ difficulty: this.terminal.session.settings.difficulty });
    if (!saved || saved.level === 1) return [{ label: 'Play', run: playAfresh }];
    const { level, title, difficulty, loadout } = saved;
    return [
      {
        label: 'Continue',
        value: `${title}, ${difficulty}`,
        run: () => this.play({ firstLevel: level - 1, difficulty, loadout }),
      },
      { label: 'New game', run: playAfresh },
    ];
  }

  private deathmatchPage(): MenuPage {
    const maps = [...arenaNames(), ...EPISODES.map(({ name }) => name)];
    let [map] = maps;
    let mode: (typeof VERSUS_MODES)[number] = 'deathmatch';
    let bots = '3';
    let skill: Skill | 'mixed' = 'mixed';
    const fight = (): void =>
      void this.start(map, {
        mode,
        bots: Number(bots),
        skill: skill === 'mixed' ? undefined : skill,
        seed: Date.now() >>> 0,
      });
    return {
      title: 'Deathmatch against bots',
      items: () => [
        { label: 'Fight', run: fight },
        choice('Map', maps, map, (value) => (map = value)),
        choice('Mode', VERSUS_MODES, mode, (value) => (mode = value)),
        choice('Bots', BOT_COUNTS, bots, (value) => (bots = value)),
        choice('Skill', BOT_SKILLS, skill, (value) => (skill = value)),
      ],
    };
  }
}
