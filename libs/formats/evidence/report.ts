import { hash } from 'node:crypto';
import { explain, type Language } from '#i18n';
import { wordsIn } from '../exports/sheet.ts';
import { byGroupSection } from './by-group.ts';
import { examplesSection } from './examples.ts';
import { type Content, facts, Html, html } from './html.ts';
import { originsSection } from './origins.ts';
import { REPORT_STYLE } from './report-style.ts';
import { ReportSections } from './report-sections.ts';
import type { Verification } from './verify.ts';

const POLICY = `default-src 'none'; style-src 'sha256-${hash('sha256', REPORT_STYLE, 'base64')}'`;

/**
 * The report as one page that runs no script and loads nothing. For an invalid file it shows only the problems.
 * `keysFrom` says who supplied the expected keys.
 */
export function evidenceReport(
  verification: Verification,
  language: Language,
  keysFrom: 'installation' | 'reader',
): string {
  const t = wordsIn(language);
  const { status, keyId } = verification;
  const finding = t(
    status === 'verified' && keysFrom === 'installation'
      ? 'evidence.report.self-verified'
      : `evidence.status.${status}`,
  );
  if (verification.status === 'invalid' || status === 'unexpected-key') {
    const problems = verification.problems.map((problem) => html`<li>${explain(language, problem)}</li>`);
    const body = html`<div class="box bad">
      <p class="lead">${finding}</p>
      <ul>
        ${problems}
      </ul>
    </div>`;
    return page(language, t('evidence.report.invalid-title'), body);
  }

  const { method, core, texts } = verification;
  const { service, version } = core.release;
  const sections = new ReportSections(language, core);
  return page(language, t('evidence.report.title', { service, version }), [
    status !== 'verified' && html`<div class="box doubtful"><p class="lead">${finding}</p></div>`,
    sections.summary(),
    sections.rules(),
    sections.runs(),
    byGroupSection(language, core),
    sections.judges(),
    originsSection(language, core),
    examplesSection(language, core, texts),
    html`<h2>${t('evidence.report.check.title')}</h2>
      <p>${finding}</p>
      <p>${t('evidence.report.check.how')}</p>
      <pre>etterprov evidence verify ${service}-v${version}-evidence.json --key …</pre>
      ${facts([
        [t('evidence.fact.key'), html`<code>${keyId}</code>`],
        [t('evidence.fact.signed'), sections.time(core.release.signedAt)],
        [t('evidence.fact.spec-hash'), html`<code>${core.spec.hash}</code>`],
        [t('evidence.fact.audit'), html`<code>${core.audit.seq}:${core.audit.hash}</code>`],
        [t('evidence.fact.made-by'), t('evidence.report.made-by', { version: core.release.etterprovVersion, method })],
      ])}
      <p class="subtle">${t('evidence.report.limits')}</p>
      <h2>${t('evidence.report.spec')}</h2>
      <pre>${JSON.stringify(core.spec.written, null, 2)}</pre>`,
  ]);
}

function page(language: Language, title: string, body: Content): string {
  // Built outside the template, since a formatter would change the text that `POLICY` has the hash of.
  const style = new Html(`<style>${REPORT_STYLE}</style>`);
  return html`<!doctype html>
    <html lang="${language}">
      <head>
        <meta charset="utf-8" />
        <meta http-equiv="Content-Security-Policy" content="${POLICY}" />
        <meta name="viewport" content="width=device-width, initial-scale=1" />
        <title>${title}</title>
        ${style}
      </head>
      <body>
        <main>
          <h1>${title}</h1>
          ${body}
        </main>
      </body>
    </html>`.markup;
}
