import { createModel } from '../../app/open.ts';
import { GameModel } from '../../app/screens/game/game-model.ts';
import type { Model, Screen } from '../../app/screens/screen.ts';
import type { Document } from '../../formats/document.ts';
import { type Intent, NO_INTENT } from '../../world/actors/intent.ts';
import type { Player } from '../../world/actors/player.ts';
import type { Match } from '../../world/rules/match.ts';
import { restoreSnapshot, type Snapshot } from '../../world/rules/snapshot.ts';
import { isSameIntent, whatIsHeld } from '../held-intent.ts';
import type { IntentChanges } from '../messages.ts';

/** A worker's copy of a room. It changes only as the hub says, so it stays the same as the hub's. */
export class RoomCopy {
  /** Undefined for a height map or an image. */
  readonly match: Match | undefined;
  private readonly model: Model;

  constructor(document: Document, snapshot: Snapshot | undefined, fov: number | undefined) {
    this.match =
      document.kind === 'scene' && snapshot ? restoreSnapshot(document.levels[0], snapshot) : undefined;
    this.model = this.match ? new GameModel(this.match, { fov }) : createModel(document);
  }

  playerCalled(name: string): Player | undefined {
    return this.match?.players.find((player) => player.name === name);
  }

  join(name: string, isAfresh: boolean): void {
    this.match?.join(name, { afresh: isAfresh });
  }

  leave(name: string): void {
    const player = this.playerCalled(name);
    if (player) this.match?.leave(player);
  }

  /** For someone who has joined, and whose connection is here. */
  viewFor(name: string): View {
    const { model } = this;
    const player = this.playerCalled(name);
    return new View(
      player && model instanceof GameModel ? model.screenFor(player) : model.join(name),
      player,
    );
  }

  step(changes: IntentChanges): void {
    for (const [name, intent] of changes) (this.playerCalled(name) as Player).intent = intent;
    this.model.step();
  }
}

/** A screen on a copy. A screen gives its player an intent, which here has to go round by the hub first. */
export class View {
  /** What the hub goes on doing for this player unless it hears otherwise. Undefined until it has heard once. */
  private held: Intent | undefined;
  private ordered: Intent = NO_INTENT;

  constructor(
    readonly screen: Screen,
    private readonly player: Player | undefined,
  ) {}

  beforePoll(): void {
    if (this.player) this.ordered = this.player.intent;
  }

  /** Puts back the intent that the hub last ordered. Returns the screen's, if the hub needs to hear of it. */
  afterPoll(): Intent | undefined {
    if (!this.player) return undefined;
    const { intent } = this.player;
    const isNews = !this.held || !isSameIntent(intent, this.held);
    this.player.intent = this.ordered;
    if (!isNews) return undefined;
    this.held = whatIsHeld(intent);
    return intent;
  }
}
