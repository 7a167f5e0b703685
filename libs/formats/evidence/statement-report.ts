import type { Statement } from '#contracts';
import type { Language } from '#i18n';
import { wordsIn } from '../exports/sheet.ts';
import { type Content, facts, html } from './html.ts';
import { inUtc, page, refusalPage } from './page.ts';
import { PeriodSections } from './period-report.ts';
import type { Invalid, WholeStatement } from './statements.ts';
import { withdrawalNotice, withdrawalSentence } from './withdrawal.ts';

export interface WordedStatement {
  title: string;
  /** The name of its file, without the ending. */
  stem: string;
  /** As plain text. */
  summary: string[];
  body: () => Content;
}

export function wordedStatement(language: Language, statement: Statement): WordedStatement {
  const t = wordsIn(language);
  if (statement.kind === 'period-report') {
    const { service, from, to } = statement;
    const sections = new PeriodSections(language, statement);
    return {
      title: t('period.title', { service, from, to }),
      stem: `${service}-${from}-${to}-report`,
      summary: sections.summary(),
      body: () => sections.all(),
    };
  }
  const { service, version, reason, specHash } = statement;
  return {
    title: t('statements.withdrawal.title', { service, version }),
    stem: `${service}-v${version}-withdrawal`,
    summary: [withdrawalSentence(language, statement), `${t('audit.column.reason')}: ${reason}`],
    body: () => [
      withdrawalNotice(language, statement),
      facts([[t('evidence.fact.spec-hash'), html`<code>${specHash}</code>`]]),
    ],
  };
}

/** As `evidenceReport`, for a statement. */
export function statementReport(
  verification: WholeStatement | Invalid,
  language: Language,
  keysFrom: 'installation' | 'reader',
): string {
  const t = wordsIn(language);
  const { status, keyId } = verification;
  if (status === 'invalid' || status === 'unexpected-key') return refusalPage(language, verification);
  const { statement } = verification;
  const finding = t(`statements.status.${keysFrom === 'installation' ? 'self-verified' : status}`);
  const { title, stem, body } = wordedStatement(language, statement);
  return page(language, title, [
    status !== 'verified' && html`<div class="box doubtful"><p class="lead">${finding}</p></div>`,
    body(),
    html`<h2>${t('evidence.report.check.title')}</h2>
      <p>${finding}</p>
      <p>${t('statements.how')}</p>
      <pre>etterprov evidence verify ${stem}.json --key …</pre>
      ${facts([
        [t('evidence.fact.tenant'), statement.tenant],
        [t('evidence.fact.key'), html`<code>${keyId}</code>`],
        [t('evidence.fact.signed'), inUtc(language, statement.signedAt)],
        [t('evidence.fact.audit'), html`<code>${statement.audit.seq}:${statement.audit.hash}</code>`],
        [t('evidence.fact.made-by'), `Etterprov ${statement.etterprovVersion}`],
      ])}`,
  ]);
}
