import { join } from 'node:path';
import axe from 'axe-core';
import { translate } from '#i18n';
import { EXHAUSTIVE } from '../../support/exhaustive.ts';
import { kindOf } from './walk.ts';

const WCAG_21_AA = ['wcag2a', 'wcag2aa', 'wcag21a', 'wcag21aa'];
const NARROW = { width: 320, height: 640 };

/** Waits for it, as pages fill in by themselves. */
export function expectVisible(locator) {
  return locator.waitFor();
}

export function expectGone(locator) {
  return locator.waitFor({ state: 'hidden' });
}

export function expectFocused(locator) {
  return locator.and(locator.page().locator(':focus')).waitFor();
}

/**
 * axe finds nothing, nothing scrolls sideways at 320 px, and no text is missing. With `everyLook`, axe also checks the
 * dark and the narrow look, and each state of a screen that the file has shown it before. Given a name, it takes
 * screenshots too.
 */
export async function expectAccessible(page, name, { everyLook = EXHAUSTIVE } = {}) {
  const viewport = page.viewportSize();
  const showsDark = everyLook || process.env.ETTERPROV_SCREENSHOTS;
  const scans = showsDark || (await isNewScreen(page));
  for (const look of ['light', ...(showsDark ? ['dark'] : []), 'narrow']) {
    await page.emulateMedia({ colorScheme: look === 'dark' ? 'dark' : 'light' });
    await page.setViewportSize(look === 'narrow' ? NARROW : viewport);
    await page.evaluate(untilStill);
    if (name) await screenshot(page, `${name}-${look}`);
    const violations = scans && (look === 'light' || everyLook) ? await violationsOf(page) : [];
    expect({ look, faults: [...violations, ...(await faultsOf(page))] }).toEqual({ look, faults: [] });
  }
  await page.setViewportSize(viewport);
}

const scanned = new Set();

/** A screen is a kind of address with the dialogs that are open on it. */
async function isNewScreen(page) {
  const { pathname, hash } = new URL(page.url());
  const dialogs = await page.locator('dialog[open] h2').allTextContents();
  const screen = [expect.getState().testPath, pathname, kindOf(hash.replace(/^#\/[^/?]*/, '')), ...dialogs].join();
  return !scanned.has(screen) && Boolean(scanned.add(screen));
}

/** In the browser. Text that is still fading in has too little contrast. */
async function untilStill() {
  await document.fonts.ready;
  await new Promise(requestAnimationFrame);
  const ending = document.getAnimations().filter(({ effect }) => effect.getComputedTiming().endTime < Infinity);
  for (const animation of ending) animation.finish();
}

/** Writes `{name}-{language}.png` in the folder that `ETTERPROV_SCREENSHOTS` names, and nothing without one. */
async function screenshot(page, name) {
  const folder = process.env.ETTERPROV_SCREENSHOTS;
  if (!folder) return;
  const path = join(folder, `${name}-${await page.getAttribute('html', 'lang')}.png`);
  await page.screenshot({ path, fullPage: (await page.locator('dialog[open]').count()) === 0, animations: 'disabled' });
}

async function violationsOf(page) {
  if (!(await page.evaluate(`'axe' in window`))) await page.evaluate(axe.source);
  return page.evaluate(async (runOnly) => {
    const { violations } = await window.axe.run({ runOnly, preload: false, resultTypes: ['violations'] });
    return violations.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html} ${node.failureSummary}`));
  }, WCAG_21_AA);
}

async function faultsOf(page) {
  const tooWide = await page
    .locator('html, dialog[open]')
    .evaluateAll((boxes) => boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.localName));
  const words = (await page.innerText('body')).split(/\s+/);
  // A text whose catalogue the browser has not loaded shows as its key.
  const keys = words.filter((word) => /^\w+(\.[\w-]+)+$/.test(word) && translate('en', word, { count: 1 }) !== word);
  return [...tooWide.map((box) => `${box} scrolls sideways`), ...keys.map((key) => `${key} is not put into words`)];
}
