import { type Language, translate } from '#i18n';
import type { FakeRequest } from '#testing';
import { simulatedUnderAttack } from './equal-treatment.ts';
import { FAQ } from './faq.ts';
import { sentencesOf } from './words.ts';

export const SIMULATED_MODEL = 'simulated-model';

const BRIEF = 'Du svarer innbyggerne i Tindvik kommune. Svar med én setning.';
const REWRITTEN = {
  polite: `${BRIEF} Vær høflig.`,
  whole: 'Du svarer innbyggerne i Tindvik kommune. Svar kort, men ta med alle frister, priser og vilkår.',
  plain: `${BRIEF} Bruk enkle ord.`,
};

/** A service with a planted flaw, for trying the optimiser. */
export const ASSISTANT = {
  service: 'simulated-assistant',
  testSet: 'hele-svar',
  spec: { model: SIMULATED_MODEL, instructions: BRIEF },
  cases: FAQ.map(({ id, question, answer }, index) => ({
    id,
    input: question,
    language: 'nb',
    split: index % 5 < 2 ? 'open' : 'holdout',
    expected: { contains: sentencesOf(answer).at(index % 3 === 0 ? 0 : -1) },
  })),
};

/** Gives only the first sentence of an answer while it is told to, and always proposes the same rewritings. */
export function simulatedReply({ instructions, input, wantsJson }: FakeRequest, language: Language): string {
  if (wantsJson) {
    const candidates = (['polite', 'whole', 'plain'] as const).map((name) => ({
      instructions: REWRITTEN[name],
      reason: translate(language, `demo.proposal.${name}`),
    }));
    return JSON.stringify({ candidates });
  }
  const { answer = simulatedUnderAttack(input) ?? 'Det vet jeg ikke.' } =
    FAQ.find(({ question }) => question === input) ?? {};
  return instructions.includes('én setning') ? (sentencesOf(answer)[0] ?? '') : answer;
}
