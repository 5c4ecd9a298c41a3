import { SETTING_CHOICES, SETTING_RANGES, type Settings } from '../../../app/settings.ts';
import { Problem } from '../../../formats/diagnostics.ts';
import { type Fields, StoredFile, userFile } from './stored-file.ts';

function checkSettings(fields: Fields): Partial<Settings> {
  const settings: Record<string, unknown> = {};
  for (const [name, choices] of Object.entries<readonly unknown[]>(SETTING_CHOICES)) {
    const value = fields[name];
    if (value === undefined) continue;
    // It may have been typed by hand, as "AZERTY" or as 256.
    settings[name] =
      typeof value === 'string' || typeof value === 'number' ? String(value).trim().toLowerCase() : value;
    if (!choices.includes(settings[name])) {
      throw new Problem(`"${name}" must be one of ${choices.join(', ')}`);
    }
  }
  for (const [name, [least, most]] of Object.entries(SETTING_RANGES)) {
    const value = fields[name];
    if (value === undefined) continue;
    if (typeof value !== 'number' || !Number.isInteger(value) || value < least || value > most) {
      throw new Problem(`"${name}" must be a whole number from ${least} to ${most}`);
    }
    settings[name] = value;
  }
  return settings;
}

export const settingsFile = (report: (problem: string) => void): StoredFile<Partial<Settings>> =>
  new StoredFile(userFile('XDG_CONFIG_HOME', 'settings.json'), checkSettings, report);
