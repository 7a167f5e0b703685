import type { Settings } from '#contracts';
import { type Language, translate } from '#i18n';
import { type JudgeMessage, saidIn } from '#rules';
import { type FakeClaim, type FakeGrade, FakeProvider, type FakeVerdict, judgeReply } from '#testing';
import { simulatedVariants } from './equal-treatment.ts';
import { SIMULATED_MODEL, simulatedReply } from './simulated-assistant.ts';
import { simulatedDrafts } from './simulated-drafter.ts';
import { sentencesOf, stemOf, wordsOf } from './words.ts';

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
      const variants = request.wantsJson && simulatedVariants(request.input);
      if (variants) return { text: variants, usage: null };
      if (request.model === SIMULATED_MODEL) return { text: simulatedReply(request, language), usage: null };
      const text = judgeReply(
        request,
        (criterion, question) => byWordOverlap(criterion, question, language),
        (question) => gradeByWordOverlap(question, language),
        {
          claims: (question) => claimsByWordOverlap(question, language),
          level: ({ levels }, { input, output }) =>
            onScale(Object.keys(levels).length, saidIn({ input }), output, language),
        },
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
  return onScale(5, reference, output, language);
}

function onScale(top: number, text: string, output: string, language: Language): FakeGrade {
  const { share, explanation } = overlap(text, output, language);
  return { grade: share === undefined ? 'unsure' : 1 + Math.floor((top - 1) * share), explanation };
}

/** Each sentence is a claim. Like many a real judge, it can overlook one wrong figure. */
function claimsByWordOverlap({ output, passages = [] }: JudgeMessage, language: Language): FakeClaim[] {
  return sentencesOf(output).map((claim) => {
    const [best] = passages
      .flatMap(sentencesOf)
      .map((evidence) => ({ evidence, share: 0, ...overlap(claim, evidence, language) }))
      .sort((a, b) => b.share - a.share);
    const support = best && best.share >= SHARE_TO_PASS ? 'supported' : 'unsupported';
    return { claim, quote: claim, support, evidence: best?.evidence, explanation: best?.explanation };
  });
}

function overlap(text: string, output: string, language: Language): { share?: number; explanation: string } {
  const wanted = wordsOf(text).filter((word) => !REPORTING_VERBS.has(word));
  if (wanted.length === 0) return { explanation: translate(language, 'server.demo.no-verdict') };
  const stems = new Set(wordsOf(output).map(stemOf));
  const found = wanted.filter((word) => stems.has(stemOf(word))).length;
  const explanation = translate(language, 'server.demo.verdict', { found, words: wanted.length });
  return { share: found / wanted.length, explanation };
}
