import { z } from 'zod';
import { Case, Defaults, Split } from '../cases.ts';
import { JsonObject, Label } from '../names.ts';
import { NumberCursor, PageQuery, Timestamp } from './common.ts';
import { Listing } from './listings.ts';

export const VersionNumber = z.coerce.number<string | number>().int().min(1).max(999_999_999);

export const TestSetVersionView = z
  .object({
    testSet: z.string(),
    version: z.int(),
    branch: z.string().optional().describe("A branch's version is never the latest, and is not listed."),
    cases: z.int(),
    groups: z
      .int()
      .nullable()
      .describe('Its cases, with copies and each named group counted once. Null for a version saved in format 1.'),
    holdoutCases: z.int(),
    createdBy: z.string(),
    createdAt: Timestamp,
  })
  .meta({ id: 'TestSetVersion' });
export type TestSetVersionView = z.infer<typeof TestSetVersionView>;

/** Its latest version, and its listing. */
export const TestSetView = TestSetVersionView.extend(Listing.shape).meta({ id: 'TestSet' });
export type TestSetView = z.infer<typeof TestSetView>;

export const CaseView = z.object(Case.shape).meta({ id: 'Case' });

export const NumberQuery = PageQuery.extend({ cursor: NumberCursor.optional() });
export type NumberQuery = z.input<typeof NumberQuery>;

export const CaseQuery = NumberQuery.extend({
  search: Label.optional().describe('In any text of the case, whatever its case.'),
  id: Label.optional(),
  split: Split.optional(),
  tag: Label.optional(),
  language: Label.optional(),
});
export type CaseQuery = z.input<typeof CaseQuery>;

const Facet = z.array(z.object({ value: z.string(), cases: z.int() }));

export const TestSetDetails = TestSetVersionView.extend({
  previous: z.int().describe("The main line's version before this one, or 0."),
  erasedCases: z.int().describe('They count among its cases, and are in no list or export.'),
  definedInCode: z.boolean().describe("It can be changed only in the host's source code."),
  defaults: Defaults.describe('What the test set now gives to each case that is saved in it.'),
  tags: Facet.describe('Of the cases that you may see; the 200 most used.'),
  languages: Facet,
  metrics: Facet.describe('Those that a rule can name, beside pass.'),
}).meta({ id: 'TestSetDetails' });
export type TestSetDetails = z.infer<typeof TestSetDetails>;

export const CaseEdits = z.strictObject({
  basedOn: z
    .int()
    .min(0)
    .max(999_999_999)
    .describe(
      'The version that was edited, or 0 for a new test set. Refused with 409 if one of these cases has changed since.',
    ),
  put: z
    .array(JsonObject)
    .max(1000)
    .default([])
    .describe('Written as in a file. Each replaces the case with its id, or is added.'),
  remove: z.array(Label).max(1000).default([]),
  renamed: z
    .array(z.strictObject({ from: Label, to: Label }))
    .max(1000)
    .default([])
    .describe('The case that is put with the id `to` is the stored case `from`, and keeps its history and its lock.'),
});
export type CaseEdits = z.input<typeof CaseEdits>;

export const NewDefaults = z.strictObject({
  expected: JsonObject.describe("Written as a case's. It replaces the earlier defaults in every case."),
  basedOn: z.int().min(1).max(999_999_999).optional().describe('Refused with 409 if there is a newer version.'),
});
export type NewDefaults = z.input<typeof NewDefaults>;

export const ChangeQuery = NumberQuery.extend({
  from: VersionNumber.optional().describe('The version before, unless one is named.'),
});
export type ChangeQuery = z.input<typeof ChangeQuery>;

export const CaseChanges = z
  .object({
    counts: z.object({ added: z.int(), changed: z.int(), removed: z.int() }).describe('Of the cases that you may see.'),
    items: z.array(z.object({ id: z.string(), before: CaseView.nullable(), after: CaseView.nullable() })),
    nextCursor: z.string().nullable(),
  })
  .meta({ id: 'CaseChanges' });
export type CaseChanges = z.infer<typeof CaseChanges>;
