import { type Document, readDocument } from '../../formats/document.ts';
import { ImageStore } from '../../formats/images/image-store.ts';
import { diagnosticsAsJson, EXIT_FAILURE, printDiagnostics, printJson, printVerdict } from '../exit.ts';

export function check(files: readonly string[], { strict = false, json = false }): void {
  const store = new ImageStore();
  for (const file of files) {
    const { document, diagnostics } = readDocument(file, { strict, store });
    if (!document) process.exitCode = EXIT_FAILURE;
    if (json) {
      const { columns, rows, min, max } =
        document?.kind === 'height map' ? document.map : ({} as Record<string, undefined>);
      printJson({
        file,
        ok: document !== undefined,
        diagnostics: diagnosticsAsJson(diagnostics, file),
        columns,
        rows,
        min,
        max,
      });
    } else {
      printDiagnostics(diagnostics);
      printVerdict(document !== undefined, file, document && summarise(document));
    }
  }
}

function summarise(document: Document): string {
  if (document.kind === 'image') return `image, ${document.image.width}x${document.image.height}`;
  if (document.kind === 'scene') {
    return `scene, ${document.levels.map(({ width, height }) => `${width}x${height}`).join(' then ')}`;
  }
  const { columns, rows, min, max } = document.map;
  return `height map, ${columns}x${rows}, heights ${min} to ${max}`;
}
