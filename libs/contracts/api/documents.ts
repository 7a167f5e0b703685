import { z } from 'zod';
import { Label } from '../names.ts';
import { Id, QueryFlag, Timestamp } from './common.ts';
import { TaskSettings } from './proposal-tasks.ts';
import { CaseView, NumberQuery } from './test-sets.ts';

export const DocumentUpload = z.strictObject({
  filename: Label.describe('Its ending gives the file type. It replaces the document of the same name.'),
  replaces: Id.optional().describe('A document of another name to replace. It keeps that name.'),
});
export type DocumentUpload = z.infer<typeof DocumentUpload>;

export const DocumentView = z
  .object({
    id: Id,
    name: z.string(),
    version: z.int(),
    pages: z.int().nullable().describe('Of a PDF.'),
    blankPages: z.int().describe('Pages with no text, which may be scans.'),
    passages: z.int(),
    withCases: z.int().describe('Passages that a case of the latest version quotes.'),
    withProposals: z.int().describe('Passages that only a proposal quotes.'),
    flagged: z.int().describe('Cases whose quotes it no longer has.'),
    uploadedBy: z.string(),
    uploadedAt: Timestamp,
  })
  .meta({ id: 'Document' });
export type DocumentView = z.infer<typeof DocumentView>;

export const DocumentList = z
  .object({
    items: z.array(DocumentView),
    flagged: z.array(CaseView).describe('The first 100 cases whose quotes are gone from their documents.'),
    testSetVersion: z.int().describe('The one that was read, or 0. Only the cases that you may see are counted.'),
  })
  .meta({ id: 'DocumentList' });
export type DocumentList = z.infer<typeof DocumentList>;

export const DocumentedTestSets = z.object({ items: z.array(z.object({ testSet: z.string(), documents: z.int() })) });
export type DocumentedTestSets = z.infer<typeof DocumentedTestSets>;

export const PassageQuery = NumberQuery.extend({
  uncovered: QueryFlag.default(false).describe('Only those that no case quotes.'),
});
export type PassageQuery = z.input<typeof PassageQuery>;

export const PassageView = z
  .object({ number: z.int(), page: z.int().nullable(), text: z.string(), cases: z.int(), proposals: z.int() })
  .meta({ id: 'Passage' });
export type PassageView = z.infer<typeof PassageView>;

export const DraftLanguage = z.enum(['nb', 'nn', 'en']);
export type DraftLanguage = z.infer<typeof DraftLanguage>;

export const NewDrafting = TaskSettings.extend({
  cases: z.int().min(1).max(2000).default(100).describe('How many to ask for. A passage gives at most 4.'),
  languages: z.array(DraftLanguage).min(1).max(3).default(['nb']),
  unanswerable: z.number().min(0).max(0.5).default(0.1).describe('The share that the documents cannot answer.'),
});
export type NewDrafting = z.input<typeof NewDrafting>;
