import { quotePath } from '../formats/words.ts';
import type { Match, MatchOptions } from '../world/rules/match.ts';
import { formatExpectations, ScriptFile } from './record/script-file.ts';
import { SCRIPT_BYTES_LIMIT } from './script.ts';
import { DEFAULT_SIZE } from './syntax/settings.ts';
import { LONGEST_SCRIPT_TICKS } from './syntax/steps.ts';
import { formatIntent } from './syntax/values.ts';

/** Room for one player's lines of a last tick, and then for their expectations. */
const RESERVE_BYTES_PER_PLAYER = 600;

export interface MatchRecording {
  /** The first level's file. */
  readonly scene: string;
  /** Those that the match was made with. */
  readonly options: MatchOptions;
  /** The recording finishes by itself rather than grow past this. */
  readonly mostBytes?: number;
}

/**
 * Writes a shared match as a script, from its first tick: who came and went, and each change of intent. Bots
 * follow from the seed. Nothing else reaches it, so it can hold no chat and no address.
 */
export class MatchRecorder {
  private readonly file: ScriptFile;
  private readonly mostBytes: number;
  /** Each person's latest intent, as it was written. */
  private readonly intents = new Map<string, string>();
  /** Lines that go out with the next tick. */
  private pending: string[] = [];
  private current: string | undefined;
  private waited = 0;

  /** Throws a WriteError if the file exists, or cannot be made. No other call throws. */
  constructor(path: string, { scene, options, mostBytes = Infinity }: MatchRecording) {
    this.file = new ScriptFile(path, { ...options, scene, size: DEFAULT_SIZE });
    this.mostBytes = Math.min(mostBytes, SCRIPT_BYTES_LIMIT);
  }

  get bytes(): number {
    return this.file.bytes;
  }

  /** Why recording ended early, if it did. */
  get problem(): string | undefined {
    return this.file.problem;
  }

  join(name: string, { afresh = false } = {}): void {
    if (!this.file.isOpen) return;
    this.pending.push(`player ${quotePath(name)}${afresh ? ' afresh' : ''}`);
    this.current = name;
    this.intents.set(name, '');
  }

  leave(name: string): void {
    if (!this.file.isOpen) return;
    this.say(name, 'leave');
    this.intents.delete(name);
  }

  /** Call just before the match steps, with each person's intent set. */
  tick(match: Match): void {
    const { file } = this;
    if (!file.isOpen) return;
    const reserve = RESERVE_BYTES_PER_PLAYER * (match.players.length + this.pending.length + 1);
    if (file.bytes + reserve > this.mostBytes || match.tick >= LONGEST_SCRIPT_TICKS) {
      this.finish(match);
      file.problem ??= 'it reached the limit for a recording';
      return;
    }
    for (const { name, intent } of match.roster.people) {
      const text = formatIntent(intent);
      if (text !== this.intents.get(name)) this.say(name, `intent${text}`);
      this.intents.set(name, text);
    }
    if (this.pending.length === 0 && this.waited > 0) return file.replaceLast(`wait ${++this.waited}`);
    this.flush();
    file.append(`wait ${(this.waited = 1)}`);
  }

  /** Ends the script with the table of scores, as expectations. */
  finish(match: Match): void {
    this.pending.push('');
    for (const { name, isBot, frags, deaths, score, kills } of match.players) {
      this.pending.push(
        `${isBot ? 'bot' : 'player'} ${quotePath(name)}`,
        ...formatExpectations({ frags, deaths, score, kills }),
      );
    }
    this.flush();
    this.file.close();
  }

  private say(name: string, line: string): void {
    if (name !== this.current) this.pending.push(`player ${quotePath(name)}`);
    this.current = name;
    this.pending.push(line);
  }

  private flush(): void {
    if (this.pending.length > 0) this.file.append(this.pending.join('\n'));
    this.pending = [];
  }
}
