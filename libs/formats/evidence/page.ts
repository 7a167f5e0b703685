import { hash } from 'node:crypto';
import { explain, type Language, translate } from '#i18n';
import { type Content, Html, html } from './html.ts';
import { REPORT_STYLE } from './report-style.ts';
import type { FileVerification } from './verify.ts';

const POLICY = `default-src 'none'; style-src 'sha256-${hash('sha256', REPORT_STYLE, 'base64')}'`;

/** Runs no script and loads nothing. */
export function page(language: Language, title: string, body: Content): string {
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

/** Shows only why a file cannot be relied on. */
export function refusalPage(language: Language, { status, problems }: FileVerification): string {
  const body = html`<div class="box bad">
    <p class="lead">${translate(language, `evidence.status.${status}`)}</p>
    <ul>
      ${problems.map((problem) => html`<li>${explain(language, problem)}</li>`)}
    </ul>
  </div>`;
  return page(language, translate(language, 'evidence.report.invalid-title'), body);
}

/** In UTC, so that a report reads the same wherever it is made. */
export function inUtc(language: Language, time: string): string {
  const format = { dateStyle: 'long', timeStyle: 'long', timeZone: 'UTC' } as const;
  return new Date(time).toLocaleString(language === 'en' ? 'en-GB' : language, format);
}
