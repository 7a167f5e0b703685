import type { Withdrawal } from '#contracts';
import { type Language, translate } from '#i18n';
import { type Html, html } from './html.ts';
import { inUtc } from './page.ts';

export function withdrawalSentence(language: Language, { withdrawnBy: actor, withdrawnAt }: Withdrawal): string {
  return translate(language, 'statements.withdrawal.sentence', { actor, time: inUtc(language, withdrawnAt) });
}

export function withdrawalNotice(language: Language, withdrawal: Withdrawal): Html {
  return html`<div class="box bad">
    <p class="lead">${withdrawalSentence(language, withdrawal)}</p>
    <p class="verbatim">${withdrawal.reason}</p>
  </div>`;
}
