import type { Bitmap } from '../../../image/bitmap.ts';
import { rgb } from '../../../image/color.ts';
import { quote, type Report } from '../../diagnostics.ts';
import type { SizeCheck } from '../image-limits.ts';
import { readPixels, VALUES } from './pixels.ts';
import { isLineEnd, Strings } from './strings.ts';

// The texture format of MLX42, 42's newer graphics library: an XPM with a line in place of each C string.

const COLOR = /^\s+#([\da-f]{6})([\da-f]{2})?\s*$/i;
/** How much red, green and blue count towards grey. */
const LUMA = [0.299, 0.587, 0.114];

/** The lines that are not empty. A blank may be a pixel, so none is trimmed. */
class Lines extends Strings {
  next(): boolean {
    const { bytes } = this;
    let at = this.end + 1;
    while (isLineEnd(bytes[at])) at++;
    if (at >= bytes.length) return false;
    this.start = at;
    while (at < bytes.length && !isLineEnd(bytes[at])) at++;
    this.end = at;
    return true;
  }
}

export const isXpm42 = (bytes: Buffer): boolean => /^\s*!XPM42/i.test(bytes.toString('utf8', 0, 32));

export function readXpm42(bytes: Buffer, report: Report, checkSize: SizeCheck): Bitmap {
  const lines = new Lines(bytes, report.file);
  lines.end = bytes.indexOf('!');
  lines.next();
  const values = lines.next() ? VALUES.exec(lines.text) : null;
  if (!values) {
    throw lines.problem('after !XPM42 come its values: "width height colours characters-per-pixel mode"');
  }
  const mode = lines.text.slice(values[0].length).trim().toLowerCase();
  if (!['', 'c', 'm'].includes(mode)) {
    throw lines.problem(`the mode is c for colour or m for grey, not ${quote(mode)}`, values[0].length + 1);
  }
  const readColor = (definition: string): number | undefined => {
    const [, digits, alphaDigits = 'ff'] = COLOR.exec(definition) ?? [];
    if (digits === undefined) return undefined;
    const [red, green, blue, alpha] = Buffer.from(digits + alphaDigits, 'hex');
    const grey = Math.round(LUMA[0] * red + LUMA[1] * green + LUMA[2] * blue);
    return alpha === 0 ? 0 : (alpha << 24) | (mode === 'm' ? rgb(grey, grey, grey) : rgb(red, green, blue));
  };
  return readPixels(lines, values, { readColor, colorForm: 'value such as #FF8000FF' }, checkSize);
}
