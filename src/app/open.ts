import { BUNDLED_GAME } from '../formats/bundled.ts';
import { type Diagnostic, Report } from '../formats/diagnostics.ts';
import { type Document, readDocument } from '../formats/document.ts';
import { ImageStore } from '../formats/images/image-store.ts';
import { readLevels } from '../formats/scene/scene.ts';
import type { Level } from '../world/map/level.ts';
import { FileError } from './file-error.ts';
import { GameModel } from './screens/game/game-screen.ts';
import type { Model, ModelOptions } from './screens/screen.ts';
import { HeightMapModel } from './screens/viewers/height-map-screen.ts';
import { ImageModel } from './screens/viewers/image-screen.ts';

export function openDocument(file: string = BUNDLED_GAME): {
  document: Document;
  warnings: readonly Diagnostic[];
} {
  const { document, diagnostics } = readDocument(file);
  if (!document) throw new FileError(diagnostics);
  return { document, warnings: diagnostics };
}

/**
 * The bundled game with only its first level read, and a call that reads the rest. Starting early is safe
 * here alone: tests vouch for these levels, where a user's would have to be checked before play.
 */
export function openBundledGameEarly(): { document: Document; readRest: () => void } {
  const reader = readLevels(new Report(BUNDLED_GAME), new ImageStore(), false);
  const levels = [reader.next().value as Level];
  return { document: { kind: 'scene', levels }, readRest: () => void levels.push(...reader) };
}

export function createModel(document: Document, options: ModelOptions = {}): Model {
  if (document.kind === 'scene') return new GameModel(document.levels, options);
  return document.kind === 'image' ? new ImageModel(document.image) : new HeightMapModel(document.map);
}
