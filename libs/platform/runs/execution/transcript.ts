import type { AnswerForm, Case, ModelCall } from '#contracts';
import type { Message } from '#i18n';
import { type Ledger, mergeLedgers, redacted, scoreAnswers } from '#rules';
import type { Models } from '../../model-policy/index.ts';
import type { SavedAnswer, TracedCall, TracedPhase } from '../stored-attempts.ts';
import type { Conversation } from './conversation.ts';

/** A conversation as it is stored: with its calls priced, and its credentials redacted. */
export function transcriptOf(
  { answers, log, secrets }: Conversation,
  { testCase, form, models }: { testCase: Case; form: AnswerForm; models: Models },
): SavedAnswer {
  const known = [...secrets, ...models.keys];
  const namesSteps = testCase.steps.length > 1 || log.some(({ phase }) => phase !== 'step');
  let step = 0;
  const trace = log.map(({ phase, ms, calls, failure }): TracedPhase => {
    const at: Message['at'] = phase !== 'step' ? { [phase]: true } : namesSteps ? { step: ++step } : undefined;
    return {
      phase: phase === 'step' ? undefined : phase,
      ms,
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
    scores: isWhole ? undefined : redacted(scoreAnswers(testCase, answers, form), known),
  };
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
    answerMs: trace.reduce((sum, { phase, ms }) => (phase ? sum : sum + ms), 0),
  };
}
