import { CASTLE } from './castle.ts';
import { FITTINGS } from './fittings.ts';

export const LOOKS = { ...FITTINGS, ...CASTLE };
