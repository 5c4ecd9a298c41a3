import { resolve } from 'node:path';
import type { Diagnostic } from '../../formats/diagnostics.ts';
import { type Document, readDocument } from '../../formats/document.ts';
import { ImageStore } from '../../formats/images/image-store.ts';
import type { Level } from '../../world/map/level.ts';
import { whyUnwinnable } from '../../world/navigation/winnable.ts';
import { diagnosticsAsJson, EXIT_FAILURE, printDiagnostics, printJson, printVerdict } from '../exit.ts';

export function check(files: readonly string[], { strict = false, json = false }): void {
  const store = new ImageStore();
  const printed = new Set<string>();
  /** Scenes that share an include, or a later level, share its faults. */
  const isNew = (diagnostic: Diagnostic): boolean => {
    const key = JSON.stringify({ ...diagnostic, file: resolve(diagnostic.file), source: undefined });
    return printed.size < printed.add(key).size;
  };
  for (const file of files) {
    const {
      file: found,
      document,
      diagnostics,
    } = readDocument(file, { strict, store, onDemand: false, review });
    if (!document) process.exitCode = EXIT_FAILURE;
    if (json) {
      const { columns, rows, min, max } =
        document?.kind === 'height map' ? document.map : ({} as Record<string, undefined>);
      printJson({
        file,
        ok: document !== undefined,
        diagnostics: diagnosticsAsJson(diagnostics, found),
        columns,
        rows,
        min,
        max,
      });
    } else {
      const unseen = diagnostics.filter(isNew);
      printDiagnostics(unseen);
      const cause = unseen.some(({ severity }) => severity === 'error') ? undefined : 'for the errors above';
      printVerdict(document !== undefined, file, document ? summarise(document) : cause);
    }
  }
}

/** This searches the whole map, so only `check` asks for it. */
function review(level: Level): ReturnType<typeof whyUnwinnable> {
  const obstacle = whyUnwinnable(level);
  return obstacle && { ...obstacle, reason: `the level cannot be won: ${obstacle.reason}` };
}

function summarise(document: Document): string {
  if (document.kind === 'image') return `image, ${document.image.width}x${document.image.height}`;
  if (document.kind === 'scene') {
    return `scene, ${document.levels.map(({ width, height }) => `${width}x${height}`).join(' then ')}`;
  }
  const { columns, rows, min, max } = document.map;
  return `height map, ${columns}x${rows}, heights ${min} to ${max}`;
}
