import assert from 'node:assert/strict';

export const SERVICE_MODEL = 'gpt-6-luna';
export const OTHER_MODEL = 'gpt-6-sol';
export const JUDGE_MODEL = 'mistral-large';
/** promptfoo's judge answers in a form of its own. */
export const RUBRIC_MODEL = 'rubric-judge';
/** These two serve the workload that nothing was tuned to. */
export const WORDY_MODEL = 'gpt-6-nova';
export const WORDY_JUDGE = 'claude-sonnet-5-6';

export const SERVICE = 'assistant';
export const SPEC = { model: SERVICE_MODEL, instructions: 'Svar kort og presist.' };
export const GATE = { rules: [{ testSet: 'cases', kind: 'threshold' as const, min: 0.5 }] };

export const ANSWER = 'Klagefristen er tre uker fra du fikk vedtaket. Send klagen til etaten som avgjorde saken.';
/** The fake provider answers this input, followed by a number, with so many characters. */
export const LONG_ANSWER = 'Svar med så mange tegn: ';
/** With these instructions, the fake provider changes every tenth case's answer. */
export const CHANGING_A_TENTH = 'Svar kort, og hils i hver tiende sak.';
/** The fake judge never replies about an input that holds this. */
export const HANGING = 'Dommeren henger';
export const VERDICT = JSON.stringify({
  criteria: [{ id: 'c1', explanation: 'Svaret sier hvem som skal ha klagen.', quote: 'til etaten', verdict: 'pass' }],
});

export interface WorkloadCase {
  id: string;
  input: string;
  expected: { contains: string; criteria: string };
}

/** How the fake provider behaves. Its limits cover all its models together. */
export interface Conditions {
  delayMs?: number;
  atOnce?: number;
  /** Whether calls past `atOnce` wait there. Otherwise they get 429. */
  queues?: boolean;
  perMinute?: number;
  /** No two answers are the same, so that no verdict can be reused. */
  distinct?: boolean;
}

export interface Load extends Conditions {
  cases: number;
  /** Without it, each program runs at its default. */
  concurrency?: number;
}

export interface Result {
  state: string;
  counts: { total: number; passed: number; failed: number };
}

/** Every tenth case fails its check, so that a side which checks nothing gets the counts wrong. */
export function caseAt(index: number): WorkloadCase {
  return {
    id: `case-${index}`,
    input: `Hvor lang er klagefristen i sak ${index}, og hvor sender jeg klagen?`,
    expected: { contains: index % 10 === 9 ? 'seks uker' : 'tre uker', criteria: 'Sier hvor klagen skal sendes' },
  };
}

export function casesOf(count: number): WorkloadCase[] {
  return Array.from({ length: count }, (_, index) => caseAt(index));
}

export function asJsonLines(cases: object[]): string {
  return cases.map((each) => JSON.stringify(each)).join('\n');
}

export function checkResult({ state, counts: { total, passed, failed } }: Result, cases: number): void {
  const failing = Math.floor(cases / 10);
  assert.deepEqual([state, total, passed, failed], ['completed', cases, cases - failing, failing]);
}

export const MODELS = Object.fromEntries(
  [SERVICE_MODEL, OTHER_MODEL, JUDGE_MODEL, WORDY_MODEL, WORDY_JUDGE].map((model) => [
    model,
    { connection: 'fake', price: { currency: 'NOK', input: 10, output: 80 } },
  ]),
);
