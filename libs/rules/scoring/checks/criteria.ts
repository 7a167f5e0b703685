import type { Finding, Verdict } from '#contracts';
import { type Message, translate } from '#i18n';
import { notPassed, PASSED, PENDING } from '../findings.ts';
import { type Judged, unsure } from '../judge-grounds.ts';
import { excerpt, excerptOfAll } from '../text.ts';
import type { Check } from './check.ts';

/** Judges the case's own criteria, and agreement with the reference unless `minGrade` has that graded instead. */
export const CRITERIA: Check = {
  name: 'judge:criteria',
  type: 'criteria',
  reads: ({ criteria, reference, minGrade }) => criteria ?? (reference && !minGrade),
  score: () => PENDING,
  judge: {
    version: 1,
    fields: ['criteria', 'reference'],
    ask({ criteria = [], reference, minGrade }, { testCase: { context }, language, scoringVersion }) {
      // Under scoring version 1, a reference beside criteria was only background.
      const isCriterion = reference && !minGrade && (scoringVersion > 1 || criteria.length === 0);
      const own = isCriterion ? [{ text: translate(language, 'scores.criteria.reference'), kind: 'reference' }] : [];
      return { context, reference, criteria: [...criteria.map((text) => ({ text })), ...own] };
    },
    read: (judged) => ({ ...findingOfCriteria(judged), criteria: judged.results }),
    ownCriteria: [{ code: 'scores.criteria.reference' }],
  },
};

export function findingOfCriteria({ criteria, results, expected: { reference = '' } }: Judged): Finding {
  const given = (wanted: Verdict): string[] =>
    results.filter(({ verdict }) => verdict === wanted).map(({ criterion }) => criterion);
  if (results.length === 0) return { status: 'missing' };
  const failed = given('fail');
  if (failed.length === 0) return given('unsure').length === 0 ? PASSED : unsure(given('unsure'));
  const reason: Message =
    failed.length === 1 && criteria.some(({ kind, text }) => kind === 'reference' && text === failed[0])
      ? { code: 'scores.reasons.reference', params: { text: excerpt(reference) } }
      : { code: 'scores.reasons.criteria', params: { count: failed.length, criteria: excerptOfAll(failed) } };
  return notPassed(reason, given('pass').length / results.length);
}
