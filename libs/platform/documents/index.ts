import type { Feature } from '../setup/index.ts';
import { DocumentsController } from './documents.controller.ts';
import { Documents } from './documents.ts';
import { Drafting } from './drafting.ts';
import { DocumentReader } from './reader.ts';

export { Documents } from './documents.ts';
export { erasePassages, PASSAGE_TEXTS } from './queries.ts';

export const documents: Feature = {
  providers: [DocumentReader, Documents, Drafting],
  controllers: [DocumentsController],
};
