import { bundledPath, bundledScenes, bundledTextures } from '../../formats/bundled.ts';
import { Report } from '../../formats/diagnostics.ts';
import { linesOf, readRegularFile } from '../../formats/files.ts';
import { loadImage } from '../../formats/images/image.ts';
import { table } from '../../terminal/kit.ts';

export function list({ textures = false }): void {
  const rows = textures
    ? bundledTextures().map((path) => [path, sizeOf(path)])
    : bundledScenes().map(({ name, kind, path }) => [name, kind, kind === 'scene' ? titleOf(path) : '']);
  process.stdout.write(`${table(rows).join('\n')}\n`);
}

function sizeOf(path: string): string {
  const image = loadImage(new Report(bundledPath(path)));
  return `${image?.width}x${image?.height}`;
}

/** Reading each scene whole, with its images, would take ten times as long. */
function titleOf(path: string): string {
  for (const { text } of linesOf(readRegularFile(path, Infinity), path)) {
    if (text.startsWith('title ')) return text.slice('title '.length);
  }
  return '';
}
