import type { Document } from '../../../formats/document.ts';
import { DEFAULT_FOV } from '../../../render/viewport.ts';
import type { Player } from '../../../world/actors/player.ts';
import type { Level } from '../../../world/map/level.ts';
import { Match } from '../../../world/rules/match.ts';
import type { Model, ModelOptions } from '../screen.ts';
import { GameScreen } from './game-screen.ts';

/** A match, and the screens on to it. */
export class GameModel implements Model {
  /** A lone player's. */
  private screen: GameScreen | undefined;

  readonly match: Match;
  readonly fov: number;

  constructor(source: readonly Level[] | Match, { fov = DEFAULT_FOV, match }: ModelOptions = {}) {
    this.match = source instanceof Match ? source : new Match(source[0], match);
    this.fov = fov;
  }

  join(name: string): GameScreen {
    const screen = this.screenFor(this.match.join(name));
    if (!this.match.rules.isShared) this.screen = screen;
    return screen;
  }

  /** For a player who is in the match already. */
  screenFor(player: Player): GameScreen {
    return new GameScreen(this.match, player, this.fov);
  }

  /** The world waits for a player who has flown off to look it over. */
  step(): void {
    if (!this.screen?.isFlying) this.match.step();
  }

  reload(document: Document): void {
    if (document.kind === 'scene') this.match.reload(document.levels[0]);
  }
}
