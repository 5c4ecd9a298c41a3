import type { KeyEvent } from '../../terminal/input/events.ts';
import type { Controls } from '../screens/screen.ts';
import { isOtherScript, LAYOUT_NAMES, type Layout, labelsOf, placeOfLetter } from './layouts.ts';

/** The letters that the session takes on every screen. */
const SESSION_KEYS = 'cfgpt';
const LETTERS = 'abcdefghijklmnopqrstuvwxyz'.split('');
const isLetter = (key: string): boolean => LETTERS.includes(key);

/**
 * Bindings and help name the keys of a US keyboard. This turns the player's keys into those, and back.
 * Movement goes by place, so that WASD keeps its shape, and commands go by label, so that M is the map.
 */
export class Keymap {
  /** By US key: the label on the player's key in that place. */
  private labels: Map<string, string>;
  /** By US key: the label of the key that does its job. */
  private assigned = new Map<string, string>();
  private hasLearnt = false;

  constructor(
    private readonly controls: Controls,
    layout: Layout = 'qwerty',
  ) {
    this.labels = labelsOf(layout);
    this.assign();
  }

  /** The US key whose job this one does. It is empty for a letter whose job went to another. */
  translate({ key, id, place }: KeyEvent): string {
    const [, prefix, label] = /^(ctrl-|)(.*)$/s.exec(key) ?? [];
    if (isOtherScript(label)) return prefix + this.jobOf(this.labelAt(place ?? placeOfLetter(label) ?? ''));
    if (place !== undefined && this.labelAt(place) !== id && this.labels.has(place)) this.learn(place, id);
    return prefix ? key : this.jobOf(key);
  }

  /** Turns each lone capital letter into the one to press: "W S" is "Z S" on a French keyboard. */
  relabel(keys: string): string {
    return keys.replace(/(?<!\S)[A-Z](?!\S)/g, (key) =>
      (this.assigned.get(key.toLowerCase()) ?? key).toUpperCase(),
    );
  }

  private labelAt(place: string): string {
    return this.labels.get(place) ?? place;
  }

  private placeOf(label: string): string | undefined {
    return [...this.labels].find((entry) => entry[1] === label)?.[0];
  }

  private jobOf(label: string): string {
    for (const [key, assigned] of this.assigned) if (assigned === label) return key;
    if (isLetter(label)) return '';
    // On a French keyboard, the digits need Shift.
    const place = this.placeOf(label) ?? '';
    return /\d/.test(place) && !this.controls.bindings.has(label) ? place : label;
  }

  /** The first key that is out of place suggests a whole layout. Later ones correct it. */
  private learn(place: string, label: string): void {
    const likely = LAYOUT_NAMES.map(labelsOf).find((labels) => labels.get(place) === label);
    if (likely && !this.hasLearnt) this.labels = likely;
    this.hasLearnt = true;
    const formerPlace = this.placeOf(label);
    if (formerPlace !== undefined) this.labels.set(formerPlace, this.labelAt(place));
    this.labels.set(place, label);
    this.assign();
  }

  /** Where two jobs want one key, the later takes its other candidate, or else any letter that is free. */
  private assign(): void {
    const { bindings, placed, quitKey = '' } = this.controls;
    const keys = [
      ...new Set(
        (quitKey + placed + [...bindings.keys()].filter(isLetter).join('') + SESSION_KEYS).split(''),
      ),
    ];
    const choices = (key: string): string[] =>
      placed.includes(key) ? [this.labelAt(key), key] : [key, this.labelAt(key)];
    const taken = new Set<string>();
    this.assigned = new Map();
    for (const candidatesOf of [
      (key: string): string[] => choices(key).slice(0, 1),
      choices,
      (): string[] => LETTERS,
    ]) {
      for (const key of keys) {
        const label = candidatesOf(key).find((candidate) => !taken.has(candidate));
        if (label === undefined || this.assigned.has(key)) continue;
        this.assigned.set(key, label);
        taken.add(label);
      }
    }
  }
}
