import type { LiveAnswer, LiveSettings, Score } from '#contracts';
import { translate } from '#i18n';
import { type AnsweredCase, liveCase, type LiveExchange, Masker } from '#rules';
import type { Watch } from '../queries.ts';
import type { LiveRow } from './stored-answers.ts';

/** A mask would hide the very number that a check looks for, so where one is used, the checks that need no judge come first. */
export async function masked(
  { language: masksIn }: Watch,
  live: LiveSettings,
  { id, input, output, sources, refused, model, language, feedback }: LiveAnswer,
  check?: (answered: AnsweredCase) => Promise<Score[]>,
): Promise<Pick<LiveRow, 'exchange' | 'comment' | 'scoring'>> {
  const answer = { text: output, sources: sources ?? undefined, refused: refused ?? undefined };
  const written: LiveExchange = { id: String(id), input, answer, language: language ?? undefined };
  const masker = new Masker((kind) => translate(masksIn, `watch.mask.${kind}`));
  const exchange = { ...masker.json(written), model: model ?? undefined };
  const { hasMasked } = masker;
  const comment = masker.json(feedback?.comment ?? null);
  if (!check || !hasMasked) return { exchange, comment, scoring: null };

  const answered = { testCase: liveCase(live, written), answers: [answer], form: { type: 'text' as const } };
  const scores = await check(answered);
  return { exchange, comment, scoring: { scores: scores.flatMap(withoutTexts), identities: [] } };
}

/** A finding may quote a part of what is masked, so only its result is kept. */
function withoutTexts(score: Score): Score[] {
  if (score.status === 'pending') return [];
  const { evaluator, step, deciding } = score;
  const result =
    score.status === 'scored'
      ? { status: score.status, value: score.value, passed: score.passed }
      : { status: score.status };
  const quotes = score.reason?.params !== undefined;
  return [
    { evaluator, step, deciding, ...result, reason: quotes ? { code: 'watch.notice.before-masking' } : score.reason },
  ];
}
