import type { SignedCore } from '#contracts';
import { type Language, translate } from '#i18n';
import { describeOrigin } from '#rules';
import { wordsIn } from '../exports/sheet.ts';
import { type Content, html, table } from './html.ts';

/** Says how many of the cases behind a release no person wrote. */
export function originsSection(language: Language, { testSets }: SignedCore): Content {
  const rows = testSets.flatMap(({ name: testSet, version, cases: { length: total }, origins = [] }) =>
    origins.map((origin) => [
      html`${describeOrigin(wordsIn(language), origin)}<br />
        <span class="subtle">${translate(language, 'evidence.run.test-set', { testSet, version })}</span>`,
      translate(language, 'proposals.report.share', { cases: origin.cases.length, total }),
    ]),
  );
  if (rows.length === 0) return undefined;
  const title = translate(language, 'proposals.report.title');
  const columns = [translate(language, 'proposals.origin.label'), translate(language, 'proposals.report.cases')];
  return html`<h2>${title}</h2>
    <p>${translate(language, 'proposals.report.lead')}</p>
    ${table(title, columns, rows)}`;
}
