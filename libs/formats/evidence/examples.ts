import { z } from 'zod';
import { type AttachedText, type SignedCore, type TextKind, Verdict } from '#contracts';
import { explain, type Language, type Message, translate } from '#i18n';
import { criterionLabel, describeOrigin, groundsIn, scoreLabel } from '#rules';
import { wordsIn } from '../exports/sheet.ts';
import { type Content, facts, html } from './html.ts';

const MOST_EXAMPLES = 10;
const MOST_CHARACTERS = 2000;

/** Indexes into the core. */
interface Example {
  run: number;
  attempt: number;
  testSet: number;
  testCase: number;
}

const CaseText = z.object({
  id: z.string(),
  steps: z.array(z.object({ input: z.unknown(), reply: z.unknown() }).partial()),
});
const AnswerText = z.array(z.object({ text: z.string().optional(), fields: z.unknown().optional() }));
const Reason = z.custom<Message>((value) => z.object({ code: z.string() }).safeParse(value).success);
const AssessmentText = z.object({
  error: Reason.optional(),
  scores: z
    .array(
      z.object({
        reason: Reason.optional(),
        criteria: z.array(z.object({ criterion: z.string(), verdict: Verdict, explanation: z.string() })).optional(),
      }),
    )
    .optional(),
});

/** The first open cases that this version did not pass. A report is passed around, so it never shows the holdout. */
export function examplesIn({ testSets, runs }: SignedCore): Example[] {
  const examples = new Map<string, Example>();
  for (const [run, { role, testSet: name, results, attempts }] of [...runs.entries()].toReversed()) {
    const testSet = testSets.findIndex((each) => each.name === name);
    const { kinds = [], cases = [] } = testSets[testSet] ?? {};
    for (const [attempt, [testCase, , , result]] of role === 'candidate' ? attempts.entries() : []) {
      if (examples.size === MOST_EXAMPLES) break;
      const isOpen = kinds[cases[testCase]?.[0] ?? -1]?.split === 'open';
      const key = `${testSet} ${testCase}`;
      if (isOpen && results[result]?.outcome === 'failed' && !examples.has(key))
        examples.set(key, { run, attempt, testSet, testCase });
    }
  }
  return [...examples.values()];
}

export function examplesSection(language: Language, core: SignedCore, texts: AttachedText[]): Content {
  const read = <Value>(schema: z.ZodType<Value>, kind: TextKind, list: number, row: number): Value | undefined => {
    const found = texts.find((each) => each.kind === kind && each.list === list && each.row === row);
    return found && schema.safeParse(JSON.parse(found.text)).data;
  };
  const shown = examplesIn(core).flatMap(({ run, attempt, testSet, testCase }) => {
    const asked = read(CaseText, 'case', testSet, testCase);
    if (!asked) return [];
    const answers = read(AnswerText, 'answer', run, attempt) ?? [];
    const { scores: explained = [] } = read(AssessmentText, 'assessment', run, attempt) ?? {};
    const { results = [], attempts = [] } = core.runs[run] ?? {};
    const reasons = (results[attempts[attempt]?.[3] ?? -1]?.scores ?? []).flatMap((score, index) => {
      if (!score.deciding || score.passed !== false) return [];
      const { reason, criteria = [] } = groundsIn(language, explained[index] ?? {});
      const failed = criteria.filter(({ verdict }) => verdict === 'fail');
      if (failed.length === 0) return explain(language, reason ?? scoreLabel(score));
      return failed.flatMap((each) => [explain(language, criterionLabel(each)), each.explanation]);
    });
    const exchange = asked.steps.flatMap(({ input, reply }, step): [string, Content][] => [
      [translate(language, 'evidence.report.examples.input'), verbatim(input ?? reply)],
      [translate(language, 'evidence.report.examples.answer'), verbatim(answers[step]?.text || answers[step]?.fields)],
    ]);
    const origin = core.testSets[testSet]?.origins?.find(({ cases }) => cases.includes(testCase));
    if (origin)
      exchange.unshift([translate(language, 'proposals.origin.label'), describeOrigin(wordsIn(language), origin)]);
    return html`<h3>${asked.id}</h3>
      ${facts([...exchange, [translate(language, 'evidence.report.examples.why'), verbatim(reasons.join('\n'))]])}`;
  });
  if (shown.length === 0) return undefined;
  return html`<h2>${translate(language, 'evidence.report.examples.title')}</h2>
    <p>${translate(language, 'evidence.report.examples.lead', { most: MOST_EXAMPLES })}</p>
    ${shown}`;
}

function verbatim(value: unknown): Content {
  const text = typeof value === 'string' || value === undefined ? value : JSON.stringify(value);
  if (!text) return undefined;
  return html`<span class="verbatim">${text.slice(0, MOST_CHARACTERS)}${text.length > MOST_CHARACTERS && '…'}</span>`;
}
