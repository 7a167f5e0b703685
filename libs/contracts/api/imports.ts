import { z } from 'zod';
import { Split } from '../cases.ts';
import { Branch } from '../names.ts';
import { Ordinal, QueryFlag, Reason } from './common.ts';
import { CaseView, TestSetVersionView } from './test-sets.ts';

export const FileType = z.enum(['xlsx', 'csv', 'yaml', 'json', 'jsonl']).describe('csv stands for tsv too.');
export type FileType = z.infer<typeof FileType>;

export const ImportFormat = z
  .enum([
    'etterprov',
    'genki',
    'promptfoo',
    'openai-evals',
    'openai-hosted',
    'inspect',
    'langfuse',
    'squad',
    'ragas',
    'azure',
    'copilot-studio',
    'deepeval',
  ])
  .describe("Whose layout the file has. etterprov is also any table or list that is no other tool's.");
export type ImportFormat = z.infer<typeof ImportFormat>;

export const ColumnMeaning = z
  .enum([
    'id',
    'input',
    'reference',
    'expected',
    'choices',
    'contains',
    'excludes',
    'pattern',
    'notPattern',
    'criteria',
    'context',
    'sources',
    'refuses',
    'faithful',
    'figures',
    'rubrics',
    'label',
    'personalData',
    'maxLix',
    'maxSeconds',
    'normalize',
    'type',
    'split',
    'language',
    'tags',
    'group',
    'variant',
    'notes',
    'json',
    'ignore',
  ])
  .describe('reference is a model answer, read as `answers` says. expected is an exact answer.');
export type ColumnMeaning = z.infer<typeof ColumnMeaning>;

export const AnswerReading = z.enum(['reference', 'exact', 'contains', 'starts-with', 'json']);
export type AnswerReading = z.infer<typeof AnswerReading>;

export const ChoiceBy = z.enum(['letter', 'text', 'from-0', 'from-1']);
export type ChoiceBy = z.infer<typeof ChoiceBy>;

export const SheetLocale = z.enum(['nb', 'en-GB', 'en-US']);
export type SheetLocale = z.infer<typeof SheetLocale>;

const Mapping = z.string().regex(new RegExp(`^.+=(${ColumnMeaning.options.join('|')})$`, 's'), 'files.bad-mapping');

const Pair = z.string().regex(/^[1-9]\d{0,8}=/, 'services.pair-form');

/** How to read and save a file. They are flat, so that each is both a query parameter and a flag. */
export const ImportOptions = z.strictObject({
  sheet: z
    .string()
    .optional()
    .describe("A workbook's sheet, by name. By default the first visible one that has a column of questions."),
  map: z
    .union([z.array(Mapping).max(1000), Mapping])
    .optional()
    .describe(
      "A column's name as the preview gives it, = and its meaning, such as `Best Answer=reference` or `Source=ignore`. Repeat it for each column. `*=ignore` passes over every column that is not understood.",
    ),
  answers: AnswerReading.optional().describe(
    'How model answers are checked: by a judge for substance (reference), or that the answer is one of them (exact), holds one (contains), begins with one (starts-with) or is the same JSON (json). The default is reference, but for OpenAI evals and Inspect it must be given.',
  ),
  choiceBy: ChoiceBy.optional().describe(
    'How a multiple-choice answer names its choice: by its letter, by its text, or by its number, counting from 0 or from 1. Needed only where the answers do not show it.',
  ),
  listSeparator: z
    .string()
    .min(1)
    .max(10)
    .optional()
    .describe('Splits the cells of the columns in `map` that can hold several values, such as `;`.'),
  locale: SheetLocale.optional().describe(
    'The regional settings that a workbook is seen with. Needed only where they change what a cell shows, such as 1,5 or 1.5.',
  ),
  criterion: z.string().max(2000).optional().describe('Given to every case that has nothing to check.'),
  acceptDropped: QueryFlag.optional().describe('Saves the file without what the preview lists under `dropped`.'),
  mode: z
    .enum(['replace', 'add'])
    .optional()
    .describe('By default the file replaces the cases of the test set. With add, those that it lacks stay.'),
  pair: z
    .union([z.array(Pair).max(200), Pair])
    .optional()
    .describe(
      "Corrects the pairing: a `row` from the preview's changes, = and the id of the case that it replaces, such as `12=frist`. With nothing after =, the row is a new case. Repeat it for each row.",
    ),
  openLocked: QueryFlag.optional().describe(
    'Opens the locked cases that the file calls open. It needs view-holdout. Without it, no upload opens a case.',
  ),
});
export type ImportOptions = z.output<typeof ImportOptions>;

export const PreviewQuery = ImportOptions.extend({
  filename: z.string().describe('Its ending gives the file type. Send pasted rows under a name that ends in .tsv.'),
});
export type PreviewQuery = z.input<typeof PreviewQuery>;

export const UploadQuery = PreviewQuery.extend({
  branch: Branch.optional().describe(
    'Saves what the file would make of the latest version, for this branch alone. The test set stays as it is.',
  ),
  basedOn: z.coerce
    .number<string | number>()
    .int()
    .min(0)
    .optional()
    .describe('The version to replace, or 0 for a new test set. Refused with 409 if there is a later one.'),
  overwrite: QueryFlag.optional().describe(
    'Lets the file change or remove cases that someone else saved. Without this or `basedOn`, that is refused with 409.',
  ),
});
export type UploadQuery = z.input<typeof UploadQuery>;

export const UploadedVersion = TestSetVersionView.extend({
  warnings: z.array(Reason).describe('As in the preview.'),
}).meta({ id: 'UploadedVersion' });
export type UploadedVersion = z.infer<typeof UploadedVersion>;

export const ImportColumn = z.object({
  name: z.string().describe('A heading, a field, or a promptfoo variable. One with no heading is # and its number.'),
  meaning: ColumnMeaning.nullable().describe('Null if it is not understood, which is a problem if it holds anything.'),
  choices: z.array(ColumnMeaning).describe('What `map` can make it.'),
  examples: z.array(z.string()).describe('Its first three values, cut short. Empty if the column is.'),
});
export type ImportColumn = z.infer<typeof ImportColumn>;

const Findings = z.object({
  total: z.int(),
  items: z.array(Reason).describe('The first 1,000, each placed by row and column, or by line.'),
});

const Side = z.object({ id: z.string(), input: z.string().describe('The first one, cut short.'), split: Split });

export const ListedChange = z.object({
  row: z.int().nullable().describe("Its place among the file's cases, counted from 1. Null for a removed case."),
  before: Side.nullable().describe('Null for an added case.'),
  after: Side.nullable().describe('Null for a removed case.'),
  savedBy: z.string().nullable().describe('Who wrote the case as it is stored.'),
});
export type ListedChange = z.infer<typeof ListedChange>;

export const ImportChanges = z.object({
  basedOn: z.int().describe('The current version, or 0 for a new test set. Send it when saving.'),
  added: z.int(),
  changed: z.int(),
  removed: z.int(),
  unchanged: z.int().describe("Of the file's cases."),
  byOthers: z.int().describe('How many of the changed and removed cases someone else saved.'),
  items: z.array(ListedChange).describe('The first 200 each of the added, changed and removed cases.'),
  needsManageGates: z.boolean().describe('A gate reads cases that this changes or removes, and you lack manage-gates.'),
});
export type ImportChanges = z.infer<typeof ImportChanges>;

export const ImportPreview = z
  .object({
    canSave: z.boolean().describe('There is no problem, what is dropped is accepted, and no permission is lacking.'),
    fileType: FileType.nullable().describe('Null if the ending is not known.'),
    format: ImportFormat,
    sheets: z.array(z.string()).describe('Empty unless the file is a workbook.'),
    sheet: z.string().nullable().describe('The one that was read.'),
    columns: z.array(ImportColumn).describe('Those that can be mapped. What the format itself defines is not listed.'),
    answers: z
      .object({ value: AnswerReading.nullable().describe('Null until the user has chosen.') })
      .nullable()
      .describe('How model answers were read. Null if the file has none, so that the option does not apply.'),
    choiceBy: z
      .object({ value: ChoiceBy.nullable().describe('Null until the user has chosen, if the answers do not show it.') })
      .nullable()
      .describe('How multiple-choice answers were read. Null if the file has none.'),
    usesLocale: z.boolean().describe('Whether some cell shows differently with other regional settings.'),
    cases: z.object({
      total: z.int().describe('Those that could be read.'),
      holdout: z.int(),
      withNothingToCheck: z.int().describe('Those that need, or were given, the option `criterion`.'),
      items: z.array(CaseView).describe('The first 20.'),
    }),
    problems: Findings.describe('Each stops the import.'),
    dropped: Findings.describe('Expectations that cannot be kept. They stop the import until `acceptDropped`.'),
    warnings: Findings.describe('Worth reading, but they stop nothing.'),
    changes: ImportChanges.nullable().describe(
      'From the current version, without its holdout unless you have view-holdout. Null while the file cannot be read.',
    ),
  })
  .meta({ id: 'ImportPreview' });
export type ImportPreview = z.infer<typeof ImportPreview>;

export const HoldoutRequest = z.strictObject({
  share: z.number().gt(0).lt(1).describe('About this share of the cases is holdout afterwards. None is opened.'),
  basedOn: Ordinal.optional().describe('Refused with 409 if there is a later version.'),
});
export type HoldoutRequest = z.input<typeof HoldoutRequest>;
