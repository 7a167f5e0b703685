import type { Answer, Finding } from '#contracts';
import type { Message } from '#i18n';
import { measured, notPassed, PASSED, problem } from '../findings.ts';
import { sourceIds } from '../passages.ts';
import { excerptOfAll, isBlank, tidy } from '../text.ts';
import type { Check, CheckedStep } from './check.ts';

const DEFAULT_K = 5;

interface Retrieval {
  wanted: Set<string>;
  k: number;
  /** Best first. */
  retrieved: string[];
  cited: string[];
}

/** Retrieval is scored also when the answer is empty, since the search may still have found something. */
const scoresEmpty = ({ sources }: Answer): boolean => sources !== undefined;
const isMeasure = (): boolean => true;

export const RETRIEVAL: Check<string[]>[] = [
  { name: 'recall', ...ofSources(recall), scoresEmpty, problems },
  { name: 'mrr', ...ofSources(reciprocalRank), scoresEmpty, isMeasure },
  { name: 'ndcg', ...ofSources(ndcg), scoresEmpty, isMeasure },
  { name: 'citations', ...ofSources(groundedCitations), isMeasure },
];

function ofSources(measure: (retrieval: Retrieval) => Finding): Pick<Check<string[]>, 'reads' | 'score'> {
  return {
    reads: ({ sources }) => sources,
    score(expectedIds, answer, { expected }) {
      const { citations = [], refused } = answer;
      const sources = sourceIds(answer);
      // A guardrail that refuses before any search has retrieved nothing, which is a result.
      if (!sources && !refused) return { status: 'missing', reason: { code: 'scores.reasons.no-sources' } };
      const wanted = new Set(distinctIds(expectedIds));
      const k = expected.k ?? Math.max(DEFAULT_K, wanted.size);
      return measure({ wanted, k, retrieved: distinctIds(sources ?? []), cited: distinctIds(citations) });
    },
  };
}

function problems(sources: string[], { expected: { k } }: CheckedStep): Message[] {
  const min = distinctIds(sources).length;
  return k !== undefined && k < min ? [problem('k', 'scores.problems.k', { min })] : [];
}

function distinctIds(ids: string[]): string[] {
  return [...new Set(ids.filter((id) => !isBlank(id)).map(tidy))];
}

function recall({ wanted, k, retrieved }: Retrieval): Finding {
  const first = new Set(retrieved.slice(0, k));
  const absent = [...wanted].filter((id) => !first.has(id));
  if (absent.length === 0) return PASSED;
  const value = (wanted.size - absent.length) / wanted.size;
  return notPassed({ code: 'scores.reasons.recall', params: { count: k, sources: excerptOfAll(absent) } }, value);
}

function reciprocalRank(retrieval: Retrieval): Finding {
  const [rank] = ranksOfWanted(retrieval);
  return measured(rank ? 1 / rank : 0);
}

function ndcg(retrieval: Retrieval): Finding {
  const ideal = Array.from({ length: Math.min(retrieval.wanted.size, retrieval.k) }, (_, index) => index + 1);
  return measured(gainOf(ranksOfWanted(retrieval)) / gainOf(ideal));
}

function groundedCitations({ retrieved, cited }: Retrieval): Finding {
  if (cited.length === 0) return { status: 'not-applicable', reason: { code: 'scores.reasons.no-citations' } };
  const known = new Set(retrieved);
  const unknown = cited.filter((id) => !known.has(id));
  const finding = measured((cited.length - unknown.length) / cited.length);
  if (unknown.length === 0) return finding;
  return { ...finding, reason: { code: 'scores.reasons.citations', params: { sources: excerptOfAll(unknown) } } };
}

function ranksOfWanted({ wanted, k, retrieved }: Retrieval): number[] {
  return retrieved.slice(0, k).flatMap((id, index) => (wanted.has(id) ? index + 1 : []));
}

function gainOf(ranks: number[]): number {
  return ranks.reduce((sum, rank) => sum + 1 / Math.log2(rank + 1), 0);
}
