import { failedAt, missing, PASSED } from '../findings.ts';
import { outputOf } from '../output.ts';
import { sourceIds } from '../passages.ts';
import { figuresNotIn } from '../reading/figures.ts';
import { excerptOfAll } from '../text.ts';
import type { Check } from './check.ts';

/**
 * It comes with any passages, so a case does not show whether it will be scored. An answer with no figure passes, or a
 * comparison would leave out the cases where only the new version makes one up.
 */
export const FIGURES: Check = {
  name: 'figures',
  reads: ({ figures }, { passages }) => figures === true || passages,
  isMeasure: ({ expected }) => !expected.figures,
  score(_, answer, { passages = answer.refused ? [] : undefined, said, language }) {
    if (!passages) return missing({ code: 'scores.reasons.no-passages' });
    const output = outputOf(answer);
    const sources = [...passages.map(({ text }) => text), ...(said?.() ?? []), ...(sourceIds(answer) ?? [])];
    const unknown = figuresNotIn(sources, output, language).map((span) => {
      return { ...span, words: output.slice(span.start, span.end) };
    });
    const params = { count: unknown.length, figures: excerptOfAll(unknown.map(({ words }) => words)) };
    return unknown[0] ? failedAt(output, unknown[0], 'scores.reasons.figures', params) : PASSED;
  },
};
