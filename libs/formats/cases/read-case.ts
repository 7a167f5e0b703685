import { Case, check } from '#contracts';
import type { Message, Place } from '#i18n';
import { problemsWithCase, warningsAboutCase, withDefaults } from '#rules';
import type { Analysis } from '../analysis.ts';
import { isRecord, type PlacedCase } from './entry.ts';
import { asIs } from './forms.ts';
import { expand, hasOwnStep, isConversation } from './short-forms.ts';
import { mistakesIn } from './mistakes.ts';
import { checkStorable } from './storable.ts';

/** Stands in until every written id is known, since a made id must differ from them all. */
const NO_ID_YET = '?';

interface CaseResult {
  /** The id that was written, also when the case has problems. */
  id?: string;
  /** Absent if the case has problems, or is left out. */
  testCase?: Case;
  problems: Message[];
}

export function readCase(entry: PlacedCase, analysis: Analysis): CaseResult {
  const { written } = entry;
  if (!isRecord(written)) return { problems: [{ code: 'files.not-a-case', at: entry.at }] };

  const id = writtenId(written);
  const placed = (problems: Message[]): Message[] =>
    problems.map((problem) => ({
      ...problem,
      at: { ...entry.at, ...(id && { case: id }), ...fieldPlace(entry, problem.at?.path, isConversation(written)) },
    }));

  const { characters, problem: unstorable } = checkStorable(written, analysis.limits);
  analysis.grow('cases', characters);
  if (unstorable) return { id, problems: placed([unstorable]) };
  if (isConversation(written) && hasOwnStep(written))
    return { id, problems: placed([{ code: 'input.input-or-steps' }]) };

  const expanded = expand(written);
  expanded.id ??= NO_ID_YET;
  const checked = check(Case, expanded);
  if (!checked.ok)
    return { id, problems: placed(isConversation(written) ? checked.reasons : checked.reasons.map(ofOneStep)) };

  if (checked.value.variant && !checked.value.group)
    return { id, problems: placed([{ code: 'variants.needs-group', at: { path: 'variant' } }]) };

  let testCase = withDefaults(checked.value, analysis.defaults);
  if (testCase !== checked.value)
    analysis.grow('copies', JSON.stringify(analysis.defaults).length * testCase.steps.length);
  let problems = problemsWithCase(testCase);
  if (problems[0]?.code === 'scores.problems.nothing-to-check') {
    analysis.withNothingToCheck++;
    const criterion = analysis.options.criterion?.trim();
    if (criterion) {
      testCase = withCriterion(testCase, criterion);
      problems = problemsWithCase(testCase);
    } else if (entry.lacks) {
      if (entry.lacks === 'dropped') analysis.dropped.add({ code: 'files.dropped.case', at: entry.at });
      return { id, problems: [] };
    }
  }
  if (problems.length === 0) problems = mistakesIn(testCase, analysis.evaluators);
  if (problems.length > 0) return { id, problems: placed(problems) };
  for (const warning of placed(warningsAboutCase(testCase))) analysis.warnings.add(warning);
  if (testCase.split === 'open' && asIs(written.split) !== undefined) analysis.sayingOpen.add(testCase);
  return { id, testCase, problems };
}

/** Outside a conversation there is no reply to choose, so only the input can be missing. */
function ofOneStep(reason: Message): Message {
  return reason.code === 'input.input-or-reply' ? { code: 'input.required', at: { path: 'steps[0].input' } } : reason;
}

function withCriterion(testCase: Case, criterion: string): Case {
  const steps = testCase.steps.map((step, index, all) =>
    index === all.length - 1 ? { ...step, expected: { ...step.expected, criteria: [criterion] } } : step,
  );
  return { ...testCase, steps };
}

function writtenId({ id }: Record<string, unknown>): string | undefined {
  if (typeof id !== 'string' && typeof id !== 'number' && typeof id !== 'boolean') return undefined;
  return String(id).trim().slice(0, 200) || undefined;
}

/** Turns a path in the stored case into the column or the path that the user wrote. */
function fieldPlace({ at, columnOf }: PlacedCase, storedPath = '', conversation: boolean): Place {
  const path = conversation ? storedPath : storedPath.replace(/^steps\[0]\.?/, '');
  if (!path) return {};
  if (!columnOf) return { path: at.path ? `${at.path}.${path}` : path };
  const column = columnOf(path.replace(/\[.*/, ''));
  return column ? { column } : {};
}
