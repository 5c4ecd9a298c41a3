// The two names that a client chooses: its own, and its room's. Both are only ever shown and compared.

import { createHash, randomInt } from 'node:crypto';
import { cellText } from '../terminal/text.ts';

const LONGEST_NAME = 16;
const LONGEST_USER = 256;
const SHORTEST_OWN_CODE = 4;
/** None of these is easily read as another. */
const CODE_CHARACTERS = 'abcdefghjkmnpqrstuvwxyz23456789';
const CODE_LENGTH = 6;
const ROOM_NAME = new RegExp(`^[\\p{L}\\p{N}][\\p{L}\\p{N}_-]{0,${LONGEST_NAME - 1}}$`, 'u');

export const MAIN_ROOM = 'main';
export const ROOM_NAME_RULE: string = `a room's name is up to ${LONGEST_NAME} letters, digits, "-" and "_"`;

/** Who a client says it is, and how a later connection can show that it is the same person. */
export interface Login {
  readonly name: string;
  /** A digest of their key, or else of their code. An address would prove nothing, since friends share one. */
  readonly proof: string;
  readonly hasKey: boolean;
  /** The code that we made for them, if they came with neither a key nor a code. */
  readonly issuedCode: string | undefined;
}

/** `user` is a name, perhaps with a code, as in `ann+k7mp2x`. */
export function readLogin(user: string, key: string | undefined): Login {
  const [name, ...rest] = user.slice(0, LONGEST_USER).split('+');
  const code = rest.join('+');
  const ownCode = code.length >= SHORTEST_OWN_CODE ? code : undefined;
  const issuedCode = key === undefined && ownCode === undefined ? newCode() : undefined;
  // A public key is no secret, so it must not work as a code.
  const evidence = key === undefined ? `code ${ownCode ?? issuedCode}` : `key ${key}`;
  return {
    name: cellText(name).trim().slice(0, LONGEST_NAME).trim() || 'guest',
    proof: createHash('sha256').update(evidence).digest('base64'),
    hasKey: key !== undefined,
    issuedCode,
  };
}

function newCode(): string {
  return Array.from({ length: CODE_LENGTH }, () => CODE_CHARACTERS[randomInt(CODE_CHARACTERS.length)]).join(
    '',
  );
}

/** In lower case, so that friends who spell it differently still meet. Undefined if it is no name. */
export function readRoomName(text: string): string | undefined {
  const name = text.trim().normalize().toLowerCase();
  return ROOM_NAME.test(name) && cellText(name) === name ? name : undefined;
}
