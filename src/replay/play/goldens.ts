import { lstatSync, realpathSync } from 'node:fs';
import { dirname, extname, isAbsolute, parse, relative, resolve, sep } from 'node:path';
import { Report } from '../../formats/diagnostics.ts';
import { describeSystemError } from '../../formats/files.ts';
import { loadImage } from '../../formats/images/image.ts';
import { writePng } from '../../formats/images/png.ts';
import { identityOf, WriteError, writeWholeFile } from '../../formats/output-file.ts';
import { Bitmap } from '../../image/bitmap.ts';
import { mix, OPAQUE } from '../../image/color.ts';
import type { Evidence } from './evidence.ts';
import type { Mismatch } from './failure.ts';

const DIFFERENT = OPAQUE | 0xff00ff;
/** Out of 256, how far a difference picture darkens the pixels that are the same. */
const DIMMING = 170;

/** An `expect frame` line. */
export interface GoldenUse {
  readonly script: string;
  readonly line: number;
  readonly written: string;
}

export const goldenPath = (script: string, written: string): string => resolve(dirname(script), written);

/** Rewrites goldens, for all the scripts of one command. */
export class GoldenUpdater {
  /** By identity: the line whose frame each golden is known to hold. */
  private readonly claims = new Map<string, string>();
  private readonly inputs: ReadonlySet<string>;

  /** `inputs` are the scripts, scenes and textures. */
  constructor(inputs: Iterable<string>) {
    this.inputs = new Set([...inputs].map(identityOf));
  }

  claim({ script, line, written }: GoldenUse): void {
    const identity = identityOf(goldenPath(script, written));
    if (!this.claims.has(identity)) this.claims.set(identity, `${script}:${line}`);
  }

  /** Writes a golden, or says why not. */
  update(use: GoldenUse, picture: Bitmap): string | undefined {
    const path = goldenPath(use.script, use.written);
    try {
      const refusal = refusePlace(path, dirname(use.script)) ?? this.refuseFile(identityOf(path));
      if (refusal !== undefined) return refusal;
      writeWholeFile(path, writePng(picture), { makesFolders: true });
    } catch (error) {
      return error instanceof WriteError ? error.reason : describeSystemError(error);
    }
    this.claim(use);
    return undefined;
  }

  private refuseFile(identity: string): string | undefined {
    if (this.inputs.has(identity)) return 'that file is a scene or one of its textures';
    const claim = this.claims.get(identity);
    return claim && `it is the golden of a different frame, at ${claim}`;
  }
}

/** A script from someone else must not be able to write anywhere it likes. */
function refusePlace(path: string, scriptFolder: string): string | undefined {
  if (extname(path).toLowerCase() !== '.png') return 'a golden must be a .png file';
  let existing = path;
  while (!lstatSync(existing, { throwIfNoEntry: false })) existing = dirname(existing);
  const way = relative(realpathSync(scriptFolder), realpathSync(existing));
  if (way.split(sep)[0] === '..' || isAbsolute(way)) return "a golden must be under the script's folder";
  return existing === path && !lstatSync(path).isFile() ? 'a golden must be a regular file' : undefined;
}

export function compareWithGolden(
  picture: Bitmap,
  use: GoldenUse,
  evidence: Evidence,
  updater: GoldenUpdater | undefined,
): Mismatch | undefined {
  const expected = `frame ${use.written}`;
  const report = new Report(goldenPath(use.script, use.written));
  const golden = loadImage(report);
  const fits = golden?.width === picture.width && golden.height === picture.height;
  const count = fits
    ? picture.pixels.reduce((sum, pixel, i) => sum + Number(pixel !== golden.pixels[i]), 0)
    : undefined;
  if (count === 0) {
    updater?.claim(use);
    return undefined;
  }
  if (updater) {
    const refusal = updater.update(use, picture);
    return refusal === undefined ? undefined : { expected, actual: `not updated: ${refusal}` };
  }
  if (!golden) {
    return { expected, actual: `no golden (${report.diagnostics[0].message}); --update writes it` };
  }

  const how =
    count === undefined
      ? `a frame of ${picture.width}x${picture.height} pixels, not ${golden.width}x${golden.height}`
      : `${count} of ${picture.pixels.length} pixels differ`;
  const name = `line-${use.line}-${parse(use.written).name}`;
  const { path: actual } = evidence.save(`${name}.actual.png`, picture);
  const { path: diff } = evidence.save(`${name}.diff.png`, difference(picture, golden));
  return { expected, actual: actual && diff ? `${how}; see ${actual} and ${diff}` : how };
}

/** The picture dimmed, with the pixels that differ in magenta. */
function difference(picture: Bitmap, golden: Bitmap): Bitmap {
  const image = new Bitmap(picture.width, picture.height);
  for (const [i, pixel] of picture.pixels.entries()) {
    const x = i % picture.width;
    const isSame = x < golden.width && golden.at(x, Math.floor(i / picture.width)) === pixel;
    image.pixels[i] = isSame ? mix(pixel, 0, DIMMING) : DIFFERENT;
  }
  return image;
}
