import { VOCABULARIES } from '../../app/open.ts';
import type { Vocabulary } from '../../app/screens/screen.ts';
import { quote } from '../../formats/diagnostics.ts';
import type { Document } from '../../formats/document.ts';
import type { Words } from '../../formats/words.ts';

export type Kind = Document['kind'];

const A_KIND: Readonly<Record<Kind, string>> = {
  scene: 'a game',
  'height map': 'a height map',
  image: 'an image',
};

/** A word that only another kind of screen knows would do nothing here, and hide a mistake. */
export function refuseForeign(
  words: Words,
  word: string,
  kind: Kind,
  knows: (other: Vocabulary) => boolean,
): void {
  if (knows(VOCABULARIES[kind])) return;
  const owners = (Object.keys(VOCABULARIES) as Kind[]).filter((other) => knows(VOCABULARIES[other]));
  if (owners.length > 0) throw words.problem(describeForeign(word, owners, kind));
}

export function requireGame(words: Words, word: string, kind: Kind): void {
  if (kind !== 'scene') throw words.problem(describeForeign(word, ['scene'], kind));
}

export const describeForeign = (word: string, owners: readonly Kind[], kind: Kind): string =>
  `${quote(word)} is for ${owners.map((owner) => A_KIND[owner]).join(' or ')}, and this is ${A_KIND[kind]}`;
