// The fake provider. It answers each message from its parent with the traffic since the last.
import { createHash } from 'node:crypto';
import { networkInterfaces } from 'node:os';
import { FakeProvider, type FakeRequest, judgeReply } from '#testing';
import { simulatedVariants } from '../apps/server/demo/equal-treatment.ts';
import { simulatedDrafts } from '../apps/server/demo/simulated-drafter.ts';
import { ProviderLimits } from './provider-limits.ts';
import {
  ANSWER,
  CHANGING_A_TENTH,
  type Conditions,
  HANGING,
  JUDGE_MODEL,
  LONG_ANSWER,
  RUBRIC_MODEL,
  VERDICT,
  WORDY_JUDGE,
  WORDY_MODEL,
} from './workload.ts';

export interface Greeting {
  baseUrl: string;
  interfaces: string[];
}

export interface Traffic {
  answers: number;
  verdicts: number;
  refusals: number;
  requestBytes: number;
  /** The last request's body, by model. */
  bodies: Record<string, object>;
}

const JUDGES = [JUDGE_MODEL, RUBRIC_MODEL, WORDY_JUDGE];
const RUBRIC = JSON.stringify({ reason: 'Svaret sier hvem som skal ha klagen.', pass: true, score: 1 });
const BETTER = 'Nevn begge fristene.';
const PROPOSALS = JSON.stringify({
  candidates: ['Vær høflig.', BETTER].map((instructions) => ({ instructions, reason: 'Det kan hjelpe.' })),
});

function replyTo(request: FakeRequest): string {
  const { model, instructions, input } = request;
  if (model === JUDGE_MODEL) return VERDICT;
  if (model === RUBRIC_MODEL) return RUBRIC;
  if (input.startsWith(LONG_ANSWER)) return noise(input, Number(input.slice(LONG_ANSWER.length)));
  if (model === WORDY_MODEL) return `${ANSWER} ${noise(input, 4000)}`;
  if (model === WORDY_JUDGE)
    return judgeReply(request, ({ id }) => ({ verdict: 'pass', explanation: noise(id + input, 300) })) ?? '';
  if (instructions.startsWith('You rewrite the instructions')) return PROPOSALS;
  if (instructions === CHANGING_A_TENTH && input.includes('5,')) return `Hei! ${ANSWER}`;
  if (instructions === BETTER) return `${ANSWER} Noen ganger er den seks uker.`;
  return simulatedDrafts(request) ?? simulatedVariants(input) ?? ANSWER;
}

/** Words that differ with the seed, and compress badly. */
function noise(seed: string, length: number): string {
  const letters = createHash('shake128', { outputLength: length }).update(seed).digest('base64url');
  return letters.slice(0, length).replaceAll(/[\d_-]/g, ' ');
}

const noTraffic = (): Traffic => ({ answers: 0, verdicts: 0, refusals: 0, requestBytes: 0, bodies: {} });
let traffic = noTraffic();
let conditions: Conditions = {};
let limits = new ProviderLimits(conditions);
let serial = 10_000_000;

const provider = await FakeProvider.start(
  (request) => {
    const delayMs = limits.admit(performance.now());
    if (typeof delayMs !== 'number') {
      traffic.refusals++;
      return delayMs;
    }
    const isJudge = JUDGES.includes(request.model);
    traffic[isJudge ? 'verdicts' : 'answers']++;
    traffic.requestBytes += Number(request.headers['content-length']);
    traffic.bodies[request.model] = request.body;
    if (request.model === JUDGE_MODEL && request.input.includes(HANGING)) return { stall: true };
    return { text: replyTo(request) + (conditions.distinct && !isJudge ? ` Sak ${serial++}.` : ''), delayMs };
  },
  { record: false },
);

process.on('message', (next: Conditions) => {
  process.send?.(traffic);
  traffic = noTraffic();
  conditions = next;
  limits = new ProviderLimits(next);
});
process.on('disconnect', () => process.exit());
process.send?.({ baseUrl: `${provider.url}/v1`, interfaces: Object.keys(networkInterfaces()) } satisfies Greeting);
