import type { Words } from '../../words.ts';

export interface OptionRules {
  /** Options that mean nothing without one of some others. */
  readonly needs: Readonly<Record<string, readonly string[]>>;
  readonly clashes: Readonly<Record<string, readonly string[]>>;
}

/** `given` is what `Words.options` returned, and `owner` is what the options describe. */
export function checkOptions(
  words: Words,
  given: ReadonlyMap<string, number>,
  rules: OptionRules,
  owner: string,
): void {
  for (const [option, index] of given) {
    words.index = index;
    const needs = rules.needs[option];
    if (needs && !needs.some((other) => given.has(other))) {
      throw words.problem(`"${option}" needs ${needs.map((other) => `"${other}"`).join(' or ')}`);
    }
    const clash = rules.clashes[option]?.find((other) => given.has(other));
    if (clash) throw words.problem(`${owner} cannot have both "${option}" and "${clash}"`);
  }
}
