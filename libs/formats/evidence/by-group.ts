import type { KindResult, Metric, SignedCore } from '#contracts';
import {
  formatBounds,
  formatInterval,
  formatNumber,
  formatPoints,
  formatShare,
  inWords,
  type Language,
  UNKNOWN,
} from '#i18n';
import { resultsByGroup } from '#rules';
import { wordsIn } from '../exports/sheet.ts';
import { type Content, html, table } from './html.ts';
import { gateEvidence } from './recompute.ts';

/** How the newest answers came out for each kind of variant and each language. It follows from the signed scores. */
export function byGroupSection(language: Language, core: SignedCore): Content {
  if (core.runs.length === 0) return undefined;
  const t = wordsIn(language);
  const counts = ({ n, missing }: Metric): string[] => [n, missing].map((count) => formatNumber(language, count));
  const kindRow = ({ variant, originals, variants, difference }: KindResult): string[] => [
    inWords(language, 'variant', variant),
    formatShare(language, originals),
    formatShare(language, variants),
    formatPoints(language, difference.estimate),
    difference.n > 0 ? t('variants.bounds', formatBounds(language, difference, formatPoints)) : UNKNOWN,
    ...counts(difference),
  ];
  const headings = (...names: ('kind' | 'originals' | 'variants' | 'difference' | 'language' | 'passed')[]): string[] =>
    [...names, ...(['interval', 'groups', 'missing'] as const)].map((name) => t(`variants.column.${name}`));

  const sections = core.testSets.map(({ name }) => {
    const { kinds, languages } = resultsByGroup(gateEvidence(core, name));
    const languageRows = languages.map(([code, rate]) => [
      code,
      formatShare(language, rate.estimate),
      rate.n > 0 ? formatInterval(language, rate) : UNKNOWN,
      ...counts(rate),
    ]);
    return html`<h3>${name}</h3>
      ${
        kinds.length > 0
          ? table(
              t('variants.report.kinds', { name }),
              headings('kind', 'originals', 'variants', 'difference'),
              kinds.map(kindRow),
            )
          : html`<p>${t('variants.report.none')}</p>`
      }
      ${languages.length > 1 && table(t('variants.report.languages', { name }), headings('language', 'passed'), languageRows)}`;
  });
  return html`<h2>${t('variants.report.title')}</h2>
    <p>${t('variants.report.lead')}</p>
    ${sections}
    <p class="subtle">${t('variants.report.limits')}</p>`;
}
