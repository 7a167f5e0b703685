export { type DraftBrief, draftingQuestion, readDrafts } from './drafts.ts';
export { quoteFinder, wordsOf } from './quotes.ts';
export { spread } from './spread.ts';
