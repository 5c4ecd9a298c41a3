import { Client } from '../app/client.ts';
import { createModel } from '../app/open.ts';
import { GameModel } from '../app/screens/game/game-model.ts';
import type { Model, State } from '../app/screens/screen.ts';
import type { Document } from '../formats/document.ts';
import type { Player } from '../world/actors/player.ts';
import type { Match } from '../world/rules/match.ts';
import { Director } from './play/director.ts';
import type { Settings } from './syntax/settings.ts';
import type { Step } from './syntax/steps.ts';

/** The host with no terminal: the same model and clients as live play, ticked by hand, and drawn only when asked. */
export class Simulation {
  readonly model: Model;
  readonly director: Director;
  private readonly game: GameModel | undefined;
  private readonly botViews = new WeakMap<Player, Client>();

  constructor(
    readonly document: Document,
    private readonly settings: Settings,
  ) {
    this.model = createModel(document, { fov: settings.fov, match: settings });
    this.game = this.model instanceof GameModel ? this.model : undefined;
    this.director = new Director({
      join: (name, afresh) => this.join(name, afresh),
      bot: (name) => this.botView(name),
    });
  }

  get ticks(): number {
    return this.director.ticks;
  }

  get match(): Match | undefined {
    return this.game?.match;
  }

  /** That of the player whom steps belong to. */
  get client(): Client {
    return this.director.client;
  }

  /** Everyone who is playing: people in the order in which they joined, then bots. */
  names(): string[] {
    return [...this.director.players.keys(), ...this.bots.map(({ name }) => name)];
  }

  /** Undefined if they are not there. With no name, the view is of whoever has been there longest. */
  viewOf(name: string = this.names()[0]): Client | undefined {
    return this.director.players.get(name)?.client ?? this.botView(name);
  }

  states(): Record<string, State> {
    return Object.fromEntries(
      this.names().map((name) => [name, (this.viewOf(name) as Client).screen.state()]),
    );
  }

  /** Throws a StepFailure. */
  run(step: Step): void {
    for (const _ of this.director.perform(step)) {
      this.director.beforeTick();
      this.model.step();
    }
  }

  private join(name: string, afresh: boolean): Client {
    const { game } = this;
    const screen = game?.match.rules.isShared
      ? game.screenFor(game.match.join(name, { afresh }))
      : this.model.join(name);
    return new Client(screen, this.settings.size);
  }

  private get bots(): Player[] {
    return this.match?.roster.bots.map(({ player }) => player) ?? [];
  }

  private botView(name: string): Client | undefined {
    const bot = this.bots.find((player) => player.name === name);
    if (!bot || !this.game) return undefined;
    const view = this.botViews.get(bot) ?? new Client(this.game.screenFor(bot), this.settings.size);
    this.botViews.set(bot, view);
    return view;
  }
}
