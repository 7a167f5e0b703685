// NorQuAD is by Ivanova et al. (NoDaLiDa 2023, CC0), with passages from Wikipedia.
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { scoreAnswers } from '#rules';
import { scoresOf, SEARCH, useSearch } from '../grounding/support.ts';
import { useWorld } from '../support/world.ts';
import { DATA } from './open-qa.ts';

const wordsOf = (text) => new Set(text.toLowerCase().match(/[\p{L}\p{N}]+/gu));
const sentences = new Intl.Segmenter('nb', { granularity: 'sentence' });

/** Ranks texts by the words that they share with a query, of which the rare ones count most. */
function ranked(query, texts) {
  const hits = texts.map((text) => ({ text, words: wordsOf(text), score: 0 }));
  for (const word of wordsOf(query)) {
    const matching = hits.filter(({ words }) => words.has(word));
    for (const hit of matching) hit.score += Math.log(1 + hits.length / matching.length);
  }
  return hits.sort((a, b) => b.score - a.score).map(({ text }) => text);
}

/** Every copy of the answer that has one digit changed. */
const alterationsOf = (answer) =>
  [...answer.matchAll(/\d/g)].flatMap(({ 0: digit, index }) =>
    '0123456789'
      .split('')
      .flatMap((other) => (other === digit ? [] : answer.slice(0, index) + other + answer.slice(index + 1))),
  );

(DATA ? describe : describe.skip)('a search in NorQuAD, as a remote service', () => {
  const search = useSearch();
  const world = useWorld(search.settings);

  test('gets no false flag for the sentences that it quotes, and 99.8% of altered figures are flagged', async () => {
    const { data } = JSON.parse(readFileSync(join(DATA, 'norquad', 'wiki_test_dataset_flattened.json'), 'utf8'));
    const paragraphs = data.flatMap((each) => each.paragraphs);
    const passages = [...new Set(paragraphs.map(({ context }) => context))];
    const cases = paragraphs
      .flatMap(({ qas }) => qas)
      .map(({ question }, n) => ({ id: `q${n}`, input: question, language: 'nb', expected: { figures: true } }));
    search.answers((input) => {
      const [text] = ranked(input, passages);
      const quoted = ranked(
        input,
        [...sentences.segment(text)].map(({ segment }) => segment.trim()),
      );
      return { text: quoted.slice(0, 2).join(' '), sources: [{ id: 'wikipedia', text }] };
    });
    const attempts = await world.attempts(await world.run(cases, SEARCH));
    expect(attempts).toHaveLength(234);
    expect(
      attempts
        .filter((attempt) => !scoresOf(attempt).figures.passed)
        .map((attempt) => scoresOf(attempt).figures.reason.message),
    ).toEqual([]);

    const altered = attempts.flatMap(({ steps: [{ answer, ...step }] }) =>
      alterationsOf(answer.text).map((text) =>
        scoreAnswers({ language: 'nb', steps: [step] }, [{ ...answer, text }], { type: 'text' }),
      ),
    );
    const flagged = altered.filter((scores) => !scoresOf({ scores }).figures.passed);
    expect([flagged.length, altered.length]).toEqual([10_486, 10_512]);
  });
});
