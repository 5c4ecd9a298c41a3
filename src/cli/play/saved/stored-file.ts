import { existsSync } from 'node:fs';
import { homedir } from 'node:os';
import { isAbsolute, join } from 'node:path';
import { Problem } from '../../../formats/diagnostics.ts';
import { MEGABYTE, readRegularFile } from '../../../formats/files.ts';
import { WriteError, writeWholeFile } from '../../../formats/output-file.ts';

const VERSION = 1;
const FOLDERS = { XDG_CONFIG_HOME: '.config', XDG_STATE_HOME: '.local/state' };

export type Fields = Readonly<Record<string, unknown>>;

export const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && value !== null && !Array.isArray(value);

/** Where a user's files of one kind belong. */
export function userFile(kind: keyof typeof FOLDERS, name: string): string {
  const chosen = process.env[kind] ?? (process.platform === 'win32' ? process.env.APPDATA : undefined);
  return join(chosen && isAbsolute(chosen) ? chosen : join(homedir(), FOLDERS[kind]), 'halfcast', name);
}

/** A small JSON file with a version. One that is damaged, or from a newer halfcast, is never overwritten. */
export class StoredFile<Content extends object> {
  /** `check` throws a `Problem` for fields that are not content. */
  constructor(
    readonly path: string,
    private readonly check: (fields: Fields) => Content,
    private readonly report: (problem: string) => void,
  ) {}

  read(): Content {
    return this.attempt(() => this.check(this.readFields())) ?? this.check({});
  }

  /** Starts from what is on disk now, so another run's changes, and fields that we do not know, are kept. */
  update(change: (content: Content) => Partial<Content>): void {
    this.attempt(() => {
      const fields = this.readFields();
      const text = JSON.stringify(
        { version: VERSION, ...fields, ...change(this.check(fields)) },
        undefined,
        2,
      );
      writeWholeFile(this.path, `${text}\n`, { makesFolders: true });
    });
  }

  private readFields(): Fields {
    if (!existsSync(this.path)) return {};
    const fields: unknown = JSON.parse(new TextDecoder().decode(readRegularFile(this.path, MEGABYTE)));
    if (!isFields(fields) || !Number.isInteger(fields.version) || (fields.version as number) < 1) {
      throw new Problem('it needs a "version" that is a whole number');
    }
    if (fields.version !== VERSION) {
      throw new Problem(`it is version ${fields.version as number}, from a newer halfcast`);
    }
    return fields;
  }

  private attempt<T>(call: () => T): T | undefined {
    try {
      return call();
    } catch (error) {
      if (error instanceof WriteError) this.report(error.message);
      else if (error instanceof Problem) this.refuse(error.message);
      else if (error instanceof SyntaxError) this.refuse(`it is damaged: ${error.message}`);
      else throw error;
      return undefined;
    }
  }

  private refuse(reason: string): void {
    this.report(`ignoring ${this.path}, which is left as it is: ${reason}`);
  }
}
