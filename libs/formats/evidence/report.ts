import type { Language } from '#i18n';
import { wordsIn } from '../exports/sheet.ts';
import { byGroupSection } from './by-group.ts';
import { examplesSection } from './examples.ts';
import { facts, html } from './html.ts';
import { originsSection } from './origins.ts';
import { inUtc, page, refusalPage } from './page.ts';
import { ReportSections } from './report-sections.ts';
import type { Verification } from './verify.ts';
import { withdrawalNotice } from './withdrawal.ts';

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
  if (verification.status === 'invalid' || status === 'unexpected-key') return refusalPage(language, verification);

  const { method, core, texts, withdrawal } = verification;
  const { service, version } = core.release;
  const sections = new ReportSections(language, core);
  const title = t('evidence.report.title', { service, version });
  return page(language, withdrawal ? t('statements.withdrawn', { name: title }) : title, [
    withdrawal && withdrawalNotice(language, withdrawal),
    status !== 'verified' && html`<div class="box doubtful"><p class="lead">${finding}</p></div>`,
    sections.summary(withdrawal !== undefined),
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
        [t('evidence.fact.signed'), inUtc(language, core.release.signedAt)],
        [t('evidence.fact.spec-hash'), html`<code>${core.spec.hash}</code>`],
        [t('evidence.fact.audit'), html`<code>${core.audit.seq}:${core.audit.hash}</code>`],
        [t('evidence.fact.made-by'), t('evidence.report.made-by', { version: core.release.etterprovVersion, method })],
      ])}
      <p class="subtle">${t('evidence.report.limits')}</p>
      <h2>${t('evidence.report.spec')}</h2>
      <pre>${JSON.stringify(core.spec.written, null, 2)}</pre>`,
  ]);
}
