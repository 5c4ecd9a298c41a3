import { BUNDLED_GAME, bundledPath } from '../formats/bundled.ts';
import type { Diagnostic } from '../formats/diagnostics.ts';
import { type Document, type Reading, type ReadOptions, readDocument } from '../formats/document.ts';
import type { Level } from '../world/map/level.ts';
import { FileError } from './file-error.ts';
import { GameModel } from './screens/game/game-model.ts';
import { GAME_VOCABULARY } from './screens/game/game-state.ts';
import type { Model, ModelOptions, Vocabulary } from './screens/screen.ts';
import { HEIGHT_MAP_VOCABULARY, heightMapModel } from './screens/viewers/height-map-screen.ts';
import { IMAGE_VOCABULARY, imageModel } from './screens/viewers/image-screen.ts';

export const VOCABULARIES: Readonly<Record<Document['kind'], Vocabulary>> = {
  scene: GAME_VOCABULARY,
  'height map': HEIGHT_MAP_VOCABULARY,
  image: IMAGE_VOCABULARY,
};

/** A reading with no error, so that its diagnostics are all warnings. */
export interface Opened extends Reading {
  readonly document: Document;
  readonly warnings: readonly Diagnostic[];
}

/** Throws a `FileError`. */
export function openDocument(file: string = BUNDLED_GAME, options?: ReadOptions): Opened {
  const reading = readDocument(file, options);
  const { document, diagnostics } = reading;
  if (!document) throw new FileError(diagnostics);
  return { ...reading, document, warnings: diagnostics };
}

/** Unlike a name on the command line, this cannot mean a file in the working folder. */
export function openBundledLevels(name: string): readonly Level[] {
  const { document } = openDocument(bundledPath(`maps/${name}.cub`), { onDemand: true });
  return (document as Document & { kind: 'scene' }).levels;
}

export function createModel(document: Document, options: ModelOptions = {}): Model {
  if (document.kind === 'scene') return new GameModel(document.levels, options);
  return document.kind === 'image' ? imageModel(document) : heightMapModel(document);
}
