import { clamp } from '../../math/scalar.ts';
import { SETTING_CHOICES, SETTING_RANGES, type Settings } from '../settings.ts';
import { choice, type MenuItem, type MenuPage } from './page.ts';

const FOV_STEP = 5;
const MOUSE_NOTES = {
  drag: 'Drag to look around',
  steer: 'The pointer turns. Left fires, right walks',
};

export interface SettingsOwner {
  readonly settings: Settings;
  /** False where the view is not the player's to widen, or a recording has written it down. */
  readonly allowsFov: boolean;
  change(settings: Partial<Settings>): void;
}

export function settingItem(
  owner: SettingsOwner,
  name: keyof typeof SETTING_CHOICES,
  label: string,
  note?: string,
): MenuItem {
  return choice<string>(
    label,
    SETTING_CHOICES[name],
    owner.settings[name],
    (value) => owner.change({ [name]: value }),
    note,
  );
}

export function settingsPage(owner: SettingsOwner): MenuPage {
  const fovItem = (): MenuItem => ({
    label: 'Field of view',
    value: `${owner.settings.fov}°`,
    note: 'How much you see, from side to side',
    change: (step) =>
      owner.change({ fov: clamp(owner.settings.fov + step * FOV_STEP, ...SETTING_RANGES.fov) }),
  });
  return {
    title: 'Settings',
    items: () => [
      settingItem(owner, 'layout', 'Layout', 'Keeps the walking keys under your fingers'),
      settingItem(owner, 'mouse', 'Mouse', MOUSE_NOTES[owner.settings.mouse]),
      settingItem(owner, 'glyphs', 'Glyphs', 'Fine is sharper, if your font has the blocks'),
      settingItem(owner, 'colors', 'Colours', 'Choose 256 if the picture looks wrong'),
      ...(owner.allowsFov ? [fovItem()] : []),
    ],
  };
}
