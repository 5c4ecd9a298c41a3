import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, test } from 'node:test';
import { readDocument } from '../../src/formats/document.ts';

const corpus = process.env.HALFCAST_CORPUS;

// The corpus gives a cause in its own words. A file must fail for that cause, not for any other.
const MESSAGES = {
  'no player': /no player/,
  'more than one player': /more than one player/,
  'open map': /map is open/,
  'no map': /no map/,
  'empty file': /empty/,
  'wall key missing': /missing key/,
  'wall key without a path': /needs the path/,
  'wall texture file missing': /cannot find/,
  'wall texture is not a readable image': /XPM|empty/,
  'colour has too few parts': /three numbers/,
  'colour out of range': /from 0 to 255/,
  'colour is not a number': /must be a number/,
  'no values line': /values/,
  'no heights': /empty|no heights/,
  'height is not a number': /not a number/,
};

describe('corpus', { skip: !corpus && 'set HALFCAST_CORPUS to a folder that holds expected.tsv' }, () => {
  const rows = readFileSync(join(corpus, 'expected.tsv'), 'utf8').trim().split('\n').slice(1);
  for (const [path, kind, verdict, detail] of rows.map((row) => row.split('\t'))) {
    test(path, () => {
      const { document, diagnostics } = readDocument(join(corpus, path));
      const errors = diagnostics.filter(({ severity }) => severity === 'error').map(({ message }) => message);
      if (verdict === 'error') {
        assert.equal(document, undefined);
        assert.match(errors.join('\n'), MESSAGES[detail]);
        return;
      }
      assert.deepEqual(errors, []);
      if (kind === 'xpm') {
        const { image } = document;
        const hash = createHash('sha256').update(image.toRgba()).digest('hex');
        assert.equal(`${image.width}x${image.height} ${hash}`, detail);
      } else if (kind === 'fdf') {
        const { columns, rows, min, max, heights } = document.map;
        const [size, low, high] = detail.split(' ');
        assert.deepEqual([`${columns}x${rows}`, max], [size, Number(high)]);
        // The corpus lists the mark for missing data as a minimum. We leave a hole instead.
        if (low === '-9223372036854775808') assert.ok(heights.includes(Number.NaN) && min > -1e6);
        else assert.equal(min, Number(low));
      }
    });
  }
});
