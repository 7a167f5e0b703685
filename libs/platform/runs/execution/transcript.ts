import type { Answer, Case, ModelCall, Score } from '#contracts';
import type { Message } from '#i18n';
import { type Ledger, mergeLedgers, outputOf, redacted, SCORING_VERSION, sum } from '#rules';
import type { Models } from '../../model-policy/index.ts';
import { type SavedAnswer, stepTimes, type TracedCall, type TracedPhase } from '../stored-attempts.ts';
import type { Conversation } from './conversation.ts';

/** Makes the built-in checks for one run. */
export type Check = (testCase: Case, answers: Answer[], stepMs?: number[]) => Promise<Score[]>;

/** A conversation as it is stored: with its calls priced, and its credentials redacted. */
export async function transcriptOf(
  { answers, log, secrets }: Conversation,
  testCase: Case,
  { models, check }: { models: Models; check: Check },
): Promise<SavedAnswer> {
  const known = [...secrets, ...models.keys];
  const namesSteps = testCase.steps.length > 1 || log.some(({ phase }) => phase !== 'step');
  let step = 0;
  const trace = log.map(({ phase, ms, waitedMs, calls, failure }): TracedPhase => {
    const at: Message['at'] = phase !== 'step' ? { [phase]: true } : namesSteps ? { step: ++step } : undefined;
    return {
      phase: phase === 'step' ? undefined : phase,
      ms,
      waitedMs: Math.round(waitedMs) || undefined,
      calls: calls.length > 0 ? calls.flatMap((call) => traced(call, models)) : undefined,
      tools: failure?.tools && redacted(failure.tools, known),
      error: failure && { ...redacted(failure.reason, known), at },
    };
  });

  const stored = redacted(answers, known);
  const isWhole = log.some(({ failure }) => failure) || JSON.stringify(stored) === JSON.stringify(answers);
  // A check that looks for a credential must see it, or redacting would make it pass.
  return {
    answers: stored,
    trace,
    scores: isWhole
      ? undefined
      : redacted(await check(testCase, answers, stepTimes(trace)), known).map((score) =>
          withoutCredential(score, stored),
        ),
    scoringVersion: SCORING_VERSION,
  };
}

/** A check may have found a part of a credential, which redacting would not know again. So the answer must still have it. */
function withoutCredential(score: Score, stored: Answer[]): Score {
  const { found, step, reason } = score;
  // No later worker can make up for a check that was cut off here.
  if (reason?.code === 'judging.stopped') return { ...score, reason: { code: 'judging.redacted' } };
  if (!found) return score;
  const isThere = found.start !== undefined && outputOf(stored[step - 1] ?? {}).startsWith(found.text, found.start);
  return isThere ? score : { ...score, found: undefined, reason: { code: 'scores.reasons.redacted' } };
}

/** A call with usage reached a model, even if it does not say which. */
function traced(call: ModelCall, models: Models): TracedCall[] {
  const { model, usage, servedModel = usage && model, ms } = call;
  return models.meter([call]).map((line) => ({ ...line, servedModel, ms }));
}

/** What the service spent. Its time leaves out setup and cleanup, which no user waits for. */
export function effortOf({ trace }: SavedAnswer): { servedModels: string[]; usage: Ledger; answerMs: number } {
  const calls = trace.flatMap(({ calls = [] }) => calls);
  return {
    servedModels: [...new Set(calls.flatMap(({ servedModel }) => servedModel ?? []))],
    usage: mergeLedgers(calls.map(({ servedModel: _served, ms: _ms, ...line }) => line)),
    answerMs: sum(stepTimes(trace)),
  };
}
