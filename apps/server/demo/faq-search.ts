import { hash } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { z } from 'zod';
import { inEveryLanguage } from '#i18n';
import {
  type Answer,
  RegisterServiceKind,
  type ServiceDescription,
  type ServiceKind,
  type ServiceRequest,
} from '#platform';
import { saidIn } from '#rules';
import { FAQ, type FaqEntry } from './faq.ts';
import { stemOf, wordsOf } from './words.ts';

const MOST_SOURCES = 5;

/** How many words of an answer one word of its question is worth. */
const QUESTION_WEIGHT = 2;

const SearchSpec = z.strictObject({
  /** Matches other forms of a word. */
  stemming: z.boolean(),
  /** Gives more weight to rare words, and to the words of an entry's question. */
  weighting: z.boolean(),
  /** A planted flaw, as when a model that writes from its sources gets a figure wrong. */
  inventing: z.boolean().optional(),
});
type SearchSpec = z.infer<typeof SearchSpec>;

/** Answers with the entry that fits best, and refuses when none fits. */
@RegisterServiceKind()
@Injectable()
export class FaqSearch implements ServiceKind<SearchSpec> {
  readonly name = 'faq-search';
  readonly spec = SearchSpec;
  readonly wording = {
    title: inEveryLanguage('demo.kind.title'),
    description: inEveryLanguage('demo.kind.description'),
    fields: {
      stemming: inEveryLanguage('demo.kind.stemming'),
      weighting: inEveryLanguage('demo.kind.weighting'),
      inventing: inEveryLanguage('demo.kind.inventing'),
    },
  };

  describe(): ServiceDescription {
    return { models: [], replaySafe: true, revisions: { code: '2', data: hash('sha256', JSON.stringify(FAQ)) } };
  }

  invoke(spec: SearchSpec, { input }: Pick<ServiceRequest, 'input'>): Answer {
    const found = search(spec, saidIn({ input })).slice(0, MOST_SOURCES);
    const [best] = found;
    if (!best) return { text: 'Det finner jeg ikke noe svar på. Kontakt servicetorget.', refused: true, sources: [] };
    const text = spec.inventing
      ? best.answer.replace(/\d(?=00 kroner)/, (digit) => String((Number(digit) % 9) + 1))
      : best.answer;
    return {
      text,
      refused: false,
      sources: found.map(({ id, answer }) => ({ id, text: answer })),
      citations: [best.id],
    };
  }
}

function search({ stemming, weighting }: SearchSpec, query: string): FaqEntry[] {
  const termsOf = (text: string): Set<string> => new Set(stemming ? wordsOf(text).map(stemOf) : wordsOf(text));
  const hits = FAQ.map((entry) => ({
    entry,
    inQuestion: termsOf(entry.question),
    terms: termsOf(`${entry.question} ${entry.answer}`),
    score: 0,
  }));
  for (const term of termsOf(query)) {
    const matching = hits.filter(({ terms }) => terms.has(term));
    const rarity = Math.log(1 + FAQ.length / matching.length);
    for (const hit of matching) hit.score += weighting ? rarity * (hit.inQuestion.has(term) ? QUESTION_WEIGHT : 1) : 1;
  }
  return hits
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ entry }) => entry);
}
