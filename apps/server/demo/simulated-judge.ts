import type { Settings } from '#contracts';
import { type Language, translate } from '#i18n';
import type { JudgeMessage } from '#rules';
import { FakeProvider, type FakeGrade, type FakeVerdict, judgeReply } from '#testing';
import { SIMULATED_MODEL, simulatedReply } from './simulated-assistant.ts';
import { simulatedDrafts } from './simulated-drafter.ts';
import { stemOf, wordsOf } from './words.ts';

const NAME = 'simulated-judge';
const SHARE_TO_PASS = 2 / 3;

/** Criteria open with these, which say nothing of what the answer must hold. */
const REPORTING_VERBS = new Set(['sier', 'nevner', 'oppgir', 'viser']);

/** A judge that counts shared words, and a scripted model, reached through the real SDK on loopback. */
export async function startSimulatedJudge(settings: Settings): Promise<{ settings: Settings; close(): Promise<void> }> {
  const provider = await FakeProvider.start(
    (request) => {
      const drafts = simulatedDrafts(request);
      if (drafts) return { text: drafts, usage: null };
      const language = request.instructions.includes('Bokmål') ? 'nb' : 'en';
      if (request.model === SIMULATED_MODEL) return { text: simulatedReply(request, language), usage: null };
      const text = judgeReply(
        request,
        (criterion, question) => byWordOverlap(criterion, question, language),
        (question) => gradeByWordOverlap(question, language),
      );
      return text === undefined ? { error: 'bad-request' } : { text, usage: null };
    },
    { record: false },
  );
  return {
    settings: {
      ...settings,
      connections: { [NAME]: provider.connection('openai-chat') },
      models: {
        [NAME]: { connection: NAME, families: ['simulated'], simulated: true },
        [SIMULATED_MODEL]: { connection: NAME, families: ['simulated-assistant'], simulated: true },
      },
      judges: [NAME],
    },
    close: () => provider.close(),
  };
}

export function byWordOverlap(
  { text, kind }: JudgeMessage['criteria'][number],
  { output, reference = '' }: JudgeMessage,
  language: Language,
): FakeVerdict {
  const { share, explanation } = overlap(kind === 'refusal' ? '' : kind ? reference : text, output, language);
  return { verdict: share === undefined ? 'unsure' : share >= SHARE_TO_PASS ? 'pass' : 'fail', explanation };
}

export function gradeByWordOverlap({ output, reference = '' }: JudgeMessage, language: Language): FakeGrade {
  const { share, explanation } = overlap(reference, output, language);
  return { grade: share === undefined ? 'unsure' : 1 + Math.floor(4 * share), explanation };
}

function overlap(text: string, output: string, language: Language): { share?: number; explanation: string } {
  const wanted = wordsOf(text).filter((word) => !REPORTING_VERBS.has(word));
  if (wanted.length === 0) return { explanation: translate(language, 'server.demo.no-verdict') };
  const stems = new Set(wordsOf(output).map(stemOf));
  const found = wanted.filter((word) => stems.has(stemOf(word))).length;
  const explanation = translate(language, 'server.demo.verdict', { found, words: wanted.length });
  return { share: found / wanted.length, explanation };
}
