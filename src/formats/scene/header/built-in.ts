import type { Weapon } from '../../../world/map/kinds.ts';
import type { Material } from '../../../world/map/material.ts';
import { bundledPath } from '../../bundled.ts';
import { Report } from '../../diagnostics.ts';
import { ImageStore } from '../../images/image-store.ts';
import { Words } from '../../words.ts';
import { Arsenal } from './arsenal.ts';
import { Materials } from './materials.ts';

// What a level falls back on when it is shared. Each is a `material` statement, then its `clip` statements.
const AVATAR = [
  'avatar knight.xpm sheet 12x5 facings frames 0-1 ticks 40',
  'avatar run frames 2-5 ticks 8',
  'avatar attack frames 6-8 ticks 4,4,6',
  'avatar death frames 9-11 ticks 6',
];
const CANNON = ['cannon cannon.xpm sheet 4x1 frames 0', 'cannon attack frames 1-3 ticks 4,4,6'];

const statement = (text: string): Words =>
  new Words({ file: bundledPath('textures/built-in'), number: 1, text });

const store = new ImageStore();
let avatar: Material | undefined;
let cannon: Weapon | undefined;

function declare([material, ...clips]: readonly string[]): Materials {
  const materials = new Materials({ store, report: new Report(''), strict: false });
  materials.readMaterial(statement(material));
  for (const clip of clips) materials.readClip(statement(clip));
  return materials;
}

export const builtInAvatar = (): Material => (avatar ??= declare(AVATAR).use(statement('avatar')));

export function spareWeapon(): Weapon {
  if (cannon) return cannon;
  const arsenal = new Arsenal(declare(CANNON));
  arsenal.readWeapon(statement('cannon flash 255,210,140'));
  [cannon] = arsenal.weapons;
  return cannon;
}
