import { execFileSync } from 'node:child_process';
import { type BrowserContext, chromium } from 'playwright-core';
import type { Api } from './api.ts';

export async function withBrowser<Result>(work: (browser: BrowserContext) => Promise<Result>): Promise<Result> {
  const executablePath = execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim();
  const browser = await chromium.launch({ executablePath });
  return work(await browser.newContext({ locale: 'en' })).finally(() => browser.close());
}

/** Loads the portal in a new tab, and waits until the screen shows the text and has nothing left to load. */
export async function openScreen(browser: BrowserContext, api: Api, path: string, text: string): Promise<void> {
  const page = await browser.newPage();
  await page.goto(`${api.origin}/#/${api.tenant}${path}`, { waitUntil: 'commit' });
  // A locator would look only every half second.
  await page.waitForFunction(
    `document.querySelector('main')?.textContent.includes(${JSON.stringify(text)}) && !document.querySelector('.loading')`,
  );
}
