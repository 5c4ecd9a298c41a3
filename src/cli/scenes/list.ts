import { bundledScenes } from '../../formats/bundled.ts';
import { linesOf, readRegularFile } from '../../formats/files.ts';
import { table } from '../../terminal/kit.ts';

export function list(): void {
  const rows = bundledScenes().map(({ name, kind, path }) => [
    name,
    kind,
    kind === 'scene' ? titleOf(path) : '',
  ]);
  process.stdout.write(`${table(rows).join('\n')}\n`);
}

/** Reading each scene whole, with its images, would take ten times as long. */
function titleOf(path: string): string {
  for (const { text } of linesOf(readRegularFile(path, Infinity), path)) {
    if (text.startsWith('title ')) return text.slice('title '.length);
  }
  return '';
}
