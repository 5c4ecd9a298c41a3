import type { Login } from '../names.ts';

/** A name in a room, with the score that the match keeps under it, and whose it is. */
export interface Place {
  readonly name: string;
  readonly login: Login;
  readonly address: string;
  /** Undefined while its owner is playing. */
  left?: { readonly at: number; readonly hasQuit: boolean };
}

export const KEEP_PLACE_MS: number = 10 * 60 * 1000;
const MOST_KEPT = 256;

/** Its owner chose to leave, and came with no key or code of their own, so they will hardly be back with one. */
const isGivenUp = ({ left, login }: Place): boolean =>
  left?.hasQuit === true && login.issuedCode !== undefined;

/** Who may use each name in one room. */
export class Places {
  /** Those that are kept come in the order that they were left. */
  private readonly byName = new Map<string, Place>();

  /** Whether someone may be on their way back. */
  get awaitsSomeone(): boolean {
    return !this.kept.every(isGivenUp);
  }

  /** The places that this login has proved to be its own, the last to be left first. */
  ownedBy({ name, proof }: Login): Place[] {
    return [...this.byName.values()]
      .filter(({ login }) => login.name === name && login.proof === proof)
      .reverse();
  }

  isKept(name: string): boolean {
    return this.byName.get(name)?.left !== undefined;
  }

  /** Gives back the login's own place, or else makes one under the nearest name that is free. */
  take(login: Login, address: string): { place: Place; isAfresh: boolean } {
    const own = this.ownedBy(login).find(({ left }) => left);
    let name = own?.name ?? login.name;
    for (let copy = 2; !own && !this.isFree(name, address); copy++) name = `${login.name}-${copy}`;
    const place = { name, login, address };
    this.byName.set(name, place);
    return { place, isAfresh: !own };
  }

  keep(place: Place, at: number, hasQuit: boolean): void {
    place.left = { at, hasQuit };
    this.byName.delete(place.name);
    this.byName.set(place.name, place);
    const { kept } = this;
    if (kept.length > MOST_KEPT) this.byName.delete((kept.find(({ left }) => left?.hasQuit) ?? kept[0]).name);
  }

  expire(now: number): void {
    for (const { name, left } of this.byName.values()) {
      if (left && now - left.at >= KEEP_PLACE_MS) this.byName.delete(name);
    }
  }

  private get kept(): Place[] {
    return [...this.byName.values()].filter(({ left }) => left);
  }

  /** Someone who has given up their place starts again under their own name. */
  private isFree(name: string, address: string): boolean {
    const place = this.byName.get(name);
    return !place || (isGivenUp(place) && place.address === address);
  }
}
