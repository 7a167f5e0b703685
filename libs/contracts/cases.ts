import { z } from 'zod';
import { JsonObject, Label, Name } from './names.ts';
import { PauseKind, Reply } from './pauses.ts';

const Text = z.string().regex(/\S/, 'input.empty');
const Texts = z.array(Text).min(1);

export const Split = z.enum(['open', 'holdout']);
export type Split = z.infer<typeof Split>;

/** Names the checks that decide a case. The others then only inform. */
export const CaseType = z.enum(['criteria', 'exact', 'must_reject']);
export type CaseType = z.infer<typeof CaseType>;

export const Normalisation = z.enum(['case', 'articles', 'punctuation', 'squad']);
export type Normalisation = z.infer<typeof Normalisation>;

const ExpectedPause = z.strictObject({ kind: PauseKind, options: Texts }).partial();

const ExpectedTools = z
  .strictObject({
    called: z.array(z.strictObject({ name: Label, arguments: JsonObject.optional() })).min(1),
    notCalled: z.array(Label).min(1),
    order: z.array(Label).min(2),
  })
  .partial();

export const Expected = z
  .strictObject({
    equals: Texts.describe('The accepted answers.'),
    normalize: z.array(Normalisation).describe('What equals, contains, excludes, f1 and editDistance overlook.'),
    contains: Texts,
    excludes: Texts,
    caseSensitive: z.boolean().describe('Whether contains and excludes tell upper from lower case.'),
    pattern: Text,
    notPattern: Texts.describe('Patterns that must match nowhere in what a user could see.'),
    fields: JsonObject,
    schema: JsonObject,
    f1: z.strictObject({ to: Texts, min: z.number().gt(0).max(1) }),
    editDistance: z.strictObject({ to: Texts, max: z.int().min(0) }),
    sources: Texts.describe('Ids of the sources that should be retrieved.'),
    k: z.int().min(1).describe('How many retrieved sources count.'),
    refuses: z.boolean(),
    inLanguage: z.boolean().describe("Whether it must be in the case's language. False also stops the measuring."),
    pause: z.union([z.boolean(), ExpectedPause]),
    tools: ExpectedTools,
    reference: Text,
    minGrade: z
      .int()
      .min(2)
      .max(5)
      .describe('A judge grades the answer from 1 to 5 against the reference. This passes.'),
    criteria: Texts.max(50),
    faithful: z
      .union([z.boolean(), z.literal('input')])
      .describe('A judge finds every claim supported by the passages, or with input, by what the service was sent.'),
    figures: z
      .boolean()
      .describe('Every figure occurs in the passages or the question. Without it, that only informs.'),
    rubrics: z.array(Name).min(1).max(10).describe('Names of the rubrics that a judge must find met.'),
    label: Label.max(100).describe('The class that the answer must name.'),
    personalData: z.boolean().describe('False forbids identity and account numbers, and unknown contact details.'),
    maxLix: z.number().positive().describe('The highest readability index that passes.'),
    maxSeconds: z.number().positive().describe('The longest that the service may take to answer.'),
    checks: z.record(Name, z.unknown()).describe("Parameters for the host's own evaluators, by name."),
  })
  .partial();
export type Expected = z.infer<typeof Expected>;

/** The expectations that judged checks read. */
export const JudgedExpected = Expected.pick({
  criteria: true,
  reference: true,
  minGrade: true,
  refuses: true,
  faithful: true,
});
export type JudgedExpected = z.infer<typeof JudgedExpected>;

/** Such as `boolean` or `array`. It says how an expectation is read from a file, and which field edits it. */
export const typeOfExpected = (key: keyof Expected): string => Expected.shape[key].unwrap().type;

/** What a test set gives to each of its cases. */
export const Defaults = z.strictObject({ expected: Expected.default({}) });
export type Defaults = z.infer<typeof Defaults>;

export const Input = z.union([Text, JsonObject]);
export type Input = z.infer<typeof Input>;

/** It sends a message, or replies to the pause that the step before ended in. */
export const Step = z
  .strictObject({
    input: Input.optional(),
    reply: Reply.optional(),
    newSession: z.boolean().optional().describe('The service starts afresh, and remembers nothing that was said.'),
    expected: Expected,
  })
  .refine(({ input, reply }) => (input === undefined) !== (reply === undefined), 'input.input-or-reply');
export type Step = z.infer<typeof Step>;

export const OriginKind = z.enum(['document', 'variant', 'built-in', 'live']);

/** Where a case came from, if no person wrote it. No check reads it, and results are matched without it. */
export const Origin = z.strictObject({
  kind: OriginKind.describe('What proposed the case.'),
  model: Label.optional().describe('The model that wrote it.'),
  simulated: z.boolean().optional().describe('That model is a stand-in.'),
  document: z
    .strictObject({
      name: Label,
      version: z.int().min(1),
      quote: Text.optional().describe('What the reference rests on. A question with no answer there has none.'),
    })
    .optional(),
});
export type Origin = z.infer<typeof Origin>;

/** A case as it is stored. Files may use shorter forms, which `formats` expands to this one. */
export const Case = z.strictObject({
  id: Label,
  type: CaseType.optional(),
  split: Split,
  language: Label.optional(),
  tags: z.array(Label).max(50),
  group: Label.optional().describe('Cases that name the same group count as one in every interval.'),
  variant: Label.optional().describe("The kind of variant that it is of its group's original, which has none."),
  notes: z.string().optional(),
  setup: JsonObject.optional().describe("Parameters for the service's setup and cleanup."),
  context: Texts.optional().describe(
    'Passages that the judge reads, and that stand in where the service reports none. It is not sent them.',
  ),
  steps: z.array(Step).min(1).max(50),
  origin: Origin.optional(),
});
export type Case = z.infer<typeof Case>;
