import type { InputLog } from '../app/client.ts';
import { type Actions, withoutPresses } from '../app/input/actions.ts';
import { GameScreen } from '../app/screens/game/game-screen.ts';
import type { ModelOptions, Screen, State } from '../app/screens/screen.ts';
import type { Size } from '../terminal/cells.ts';
import { formatExpectations, ScriptFile } from './record/script-file.ts';
import { SCRIPT_BYTES_LIMIT } from './script.ts';
import type { Settings } from './syntax/settings.ts';
import { LONGEST_SCRIPT_TICKS } from './syntax/steps.ts';
import { formatActions } from './syntax/values.ts';

/** Room for the expectations at the end. */
const RESERVE_BYTES = 4096;

/** Writes one person's live play as a script. The line for what is being held is rewritten every tick. */
export class Recorder implements InputLog {
  private readonly file: ScriptFile;
  private readonly game: GameScreen | undefined;
  private ticks = 0;
  private delay = 0;
  private held: { readonly first: string; readonly rest: string; ticks: number } | undefined;

  /** A game's `screen` knows its match's options, and its player's delay. Throws a WriteError if the file exists. */
  constructor(
    path: string,
    { scene, size, fov, match }: Pick<Settings, 'scene' | 'size'> & ModelOptions,
    screen?: Screen,
  ) {
    this.game = screen instanceof GameScreen ? screen : undefined;
    this.file = new ScriptFile(path, { ...(this.game?.match.options ?? match), scene, size, fov });
  }

  /** Why recording ended early, if it did. */
  get problem(): string | undefined {
    return this.file.problem;
  }

  tick(actions: Actions): void {
    const { file, game } = this;
    if (++this.ticks > LONGEST_SCRIPT_TICKS || file.bytes > SCRIPT_BYTES_LIMIT - RESERVE_BYTES) {
      file.problem ??= 'it reached the limit for a script';
      file.close();
    }
    if (game && game.delay !== this.delay) this.append(`delay ${(this.delay = game.delay)}`);
    const text = formatActions(actions);
    if (this.held?.rest === text) return file.replaceLast(formatHold(this.held.first, ++this.held.ticks));
    const rest = formatActions(withoutPresses(actions));
    // An action that happens once reads best as a press.
    if (text !== '' && rest === '') return this.append(`press ${text}`);
    file.append(formatHold(text, 1));
    this.held = { first: text, rest, ticks: 1 };
  }

  drag(columns: number, rows: number): void {
    this.append(`drag ${columns} ${rows}`);
  }

  wheel(steps: number): void {
    this.append(`wheel ${steps}`);
  }

  resize({ columns, rows }: Size): void {
    this.append(`resize ${columns}x${rows}`);
  }

  /** Ends the script with expectations, which make it a regression test. */
  finish(state: State): void {
    this.append(['', ...formatExpectations(state)].join('\n'));
    this.file.close();
  }

  private append(line: string): void {
    this.held = undefined;
    this.file.append(line);
  }
}

const formatHold = (actions: string, ticks: number): string =>
  actions === '' ? `wait ${ticks}` : `hold ${actions} ${ticks}`;
