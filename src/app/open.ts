import { BUNDLED_GAME } from '../formats/bundled.ts';
import type { Diagnostic } from '../formats/diagnostics.ts';
import { type Document, readDocument } from '../formats/document.ts';
import { FileError } from './file-error.ts';
import { GameStage } from './game-screen.ts';
import { HeightMapStage } from './height-map-screen.ts';
import { ImageStage } from './image-screen.ts';
import type { Stage, StageOptions } from './stage.ts';

export function openDocument(file: string = BUNDLED_GAME): {
  document: Document;
  warnings: readonly Diagnostic[];
} {
  const { document, diagnostics } = readDocument(file);
  if (!document) throw new FileError(diagnostics);
  return { document, warnings: diagnostics };
}

export function createStage(document: Document, options: StageOptions = {}): Stage {
  if (document.kind === 'scene') return new GameStage(document.levels, options);
  return document.kind === 'image' ? new ImageStage(document.image) : new HeightMapStage(document.map);
}
