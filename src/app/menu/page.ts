import type { LineEditor } from './line-editor.ts';

/** A line of a menu. It has one of `run`, `page`, `change` and `editor`. */
export interface MenuItem {
  readonly label: string;
  readonly value?: string;
  /** A line of explanation, shown while the item is selected. */
  readonly note?: string | undefined;
  /** Is called once the menu has closed. */
  readonly run?: () => void;
  readonly page?: () => MenuPage;
  /** Takes -1 for the value before, and 1 for the next. */
  readonly change?: (step: number) => void;
  readonly editor?: LineEditor;
}

export interface MenuPage {
  readonly title: string;
  /** Is asked each time, so a page is never out of date. */
  items(): readonly MenuItem[];
  /** A table to read, for a page with no items. */
  readonly table?: readonly (readonly [string, string])[];
  /** The title page has the logo, lets the world run behind it, and cannot be dismissed. */
  readonly isTitle?: boolean;
}

/** An item that goes round a few values. */
export function choice<Value extends string>(
  label: string,
  values: readonly Value[],
  value: Value,
  choose: (value: Value) => void,
  note?: string,
): MenuItem {
  const change = (step: number): void =>
    choose(values[(values.indexOf(value) + step + values.length) % values.length]);
  return { label, value, change, note };
}
