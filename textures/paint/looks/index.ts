import { ABBEY } from './abbey.ts';
import { CASTLE } from './castle.ts';
import { FITTINGS } from './fittings.ts';
import { FORGE } from './forge.ts';
import { PALACES } from './palaces.ts';
import { SKIES } from './skies.ts';

export const LOOKS = { ...FITTINGS, ...CASTLE, ...ABBEY, ...FORGE, ...PALACES, ...SKIES };
