import type { Client } from '../../app/client.ts';
import type { Autopilot } from '../../app/session/input-router.ts';
import { clamp } from '../../math/scalar.ts';
import { Playback } from '../../replay/play/playback.ts';
import type { Script } from '../../replay/script.ts';
import { Simulation } from '../../replay/simulation.ts';
import { truncate } from '../../terminal/kit.ts';
import { cellText } from '../../terminal/text.ts';
import { LocalTerminal, requireTerminal } from '../play/local-terminal.ts';
import { filmOf, type ReplayOptions } from './options.ts';

const SPEEDS = [0.125, 0.25, 0.5, 1, 2, 4, 8, 16];
/** The last frame stays this long, so that it is seen. */
const LINGER_MS = 300;

/** Shows a script at the window's size. Its verdict comes from a run at its own. */
export async function watch(script: Script, options: ReplayOptions): Promise<void> {
  requireTerminal();
  if (options.player !== undefined || !script.hasDefaultPlayer) filmOf(script, options);
  await new Watcher(script, options).terminal.run();
  // A signal ended it.
  if (process.exitCode) process.exit();
}

/** Plays a script on the terminal, and lets the keys pause it, step it, change its speed and choose whose eyes. */
class Watcher implements Autopilot {
  readonly terminal: LocalTerminal;
  private readonly simulation: Simulation;
  private readonly playback: Playback;
  private wanted: string | undefined;
  private shown: Client | undefined;
  private isOver = false;

  constructor(
    script: Script,
    private readonly options: ReplayOptions,
  ) {
    const simulation = (this.simulation = new Simulation(script.document, script.settings));
    simulation.director.keepsSize = true;
    this.playback = new Playback(script, simulation.director);
    this.wanted = options.player;
    while (!simulation.viewOf(this.wanted) && !this.isOver) this.step();
    const client = simulation.viewOf(this.wanted) as Client;
    this.terminal = new LocalTerminal({ join: () => client.screen, step: () => {} }, options, client);
    this.terminal.session.autopilot = this;
    this.show();
  }

  beforeTick(): void {
    if (this.isOver) return;
    this.step();
    this.show();
    // Someone who is stepping through wants to look at the end.
    if (this.isOver && !this.terminal.loop.isPaused) setTimeout(() => this.terminal.quit(), LINGER_MS);
  }

  keyPressed(key: string): void {
    const { terminal } = this;
    const { loop } = terminal;
    const changeSpeed = (steps: number): void => {
      loop.speed = SPEEDS[clamp(SPEEDS.indexOf(loop.speed) + steps, 0, SPEEDS.length - 1)];
    };
    if (key === 'q' || key === 'escape' || (key === 'space' && this.isOver)) return terminal.quit();
    if (key === 'space' || key === 'p') loop.isPaused = !loop.isPaused;
    else if (key === '+' || key === '=' || key === 'up') changeSpeed(1);
    else if (key === '-' || key === 'down') changeSpeed(-1);
    else if (key === 'tab') this.watchNext();
    else if (key === '.' || key === 'right') {
      loop.isPaused = true;
      this.beforeTick();
    }
    this.show();
  }

  private step(): void {
    this.isOver = !this.playback.beforeTick();
    if (!this.isOver) this.simulation.model.step();
  }

  /** While the wanted player is away, another stands in. */
  private get watched(): string {
    const names = this.simulation.names();
    return names.find((name) => name === this.wanted) ?? names[0];
  }

  private watchNext(): void {
    const names = this.simulation.names();
    this.wanted = names[(names.indexOf(this.watched) + 1) % names.length];
  }

  private turnTo(client: Client): void {
    client.isBare = this.options.bare ?? false;
    // The game's own keys do nothing here.
    client.screen.setHint?.(() => '');
    this.terminal.session.client = this.shown = client;
  }

  private show(): void {
    const { simulation, watched } = this;
    const { session, loop } = this.terminal;
    const client = simulation.viewOf(watched) ?? session.client;
    if (client !== this.shown) this.turnTo(client);
    const isShared = simulation.names().length > 1;
    const pace = this.isOver ? 'ended' : loop.isPaused ? 'paused' : `${loop.speed}×`;
    const line = simulation.director.players.get(watched)?.line ?? this.playback.line;
    const status = [
      isShared && watched,
      `tick ${simulation.ticks}`,
      pace,
      line && `line ${line.number}: ${line.text.trim()}`,
    ];
    const keys = `Space ${loop.isPaused ? 'plays' : 'pauses'} · . steps · + - speed${isShared ? ' · Tab player' : ''} · Q stops`;
    const fit = (text: string): string =>
      truncate(cellText(text.replaceAll('\t', ' ')), client.cells.columns - 2);
    session.setBanner(fit(status.filter(Boolean).join(' · ')));
    session.setFootnote(fit(keys));
  }
}
