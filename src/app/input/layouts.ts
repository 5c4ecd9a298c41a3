/** What each layout writes, without Shift, on the digits and then on the three rows of letters. */
const LAYOUTS = {
  qwerty: '1234567890qwertyuiopasdfghjkl;zxcvbnm,./',
  azerty: '&é"\'(-è_çàazertyuiopqsdfghjklmwxcvbn,;:!',
  qwertz: '1234567890qwertzuiopasdfghjklöyxcvbnm,.-',
  dvorak: "1234567890',.pyfgcrlaoeuidhtns;qjkxbmwvz",
  colemak: '1234567890qwfpgjluy;arstdhneiozxcvbkm,./',
};

export type Layout = keyof typeof LAYOUTS;
export const LAYOUT_NAMES = Object.keys(LAYOUTS) as Layout[];

/** Russian, Ukrainian, Greek and Hebrew. Their letters clash with no Latin ones, so they need no setting. */
const OTHER_SCRIPTS = [
  'йцукенгшщзфывапролджячсмитьбю.',
  'йцукенгшщзфівапролджячсмитьбю.',
  ';ςερτυθιοπασδφγηξκλ΄ζχψωβνμ,./',
  "/'קראטוןםפשדגכעיחלךףזסבהנמצתץ.",
];
const DIGITS = 10;

export const isOtherScript = (key: string): boolean => /^(?!\p{Script=Latin})\p{L}$/u.test(key);

/** The US key in the same place as a letter of another script. */
export function placeOfLetter(letter: string): string | undefined {
  const row = OTHER_SCRIPTS.find((letters) => letters.includes(letter));
  return row && LAYOUTS.qwerty[DIGITS + row.indexOf(letter)];
}

/** Each US key, and the label that a layout has in its place. */
export function labelsOf(layout: Layout): Map<string, string> {
  return new Map(LAYOUTS.qwerty.split('').map((place, i) => [place, LAYOUTS[layout][i]]));
}
