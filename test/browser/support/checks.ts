import { join } from 'node:path';
import axe from 'axe-core';
import { translate } from '#i18n';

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
 * axe finds nothing in light or dark, nothing scrolls sideways at 320 px, and no text is missing. Given a name, it takes
 * screenshots too.
 */
export async function expectAccessible(page, name) {
  await page.evaluate(axe.source);
  const viewport = page.viewportSize();
  for (const [colorScheme, size] of [
    ['light', viewport],
    ['dark', viewport],
    ['light', NARROW],
  ]) {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize(size);
    await page.evaluate('document.fonts.ready.then(() => new Promise(requestAnimationFrame))');
    const look = size === NARROW ? 'narrow' : colorScheme;
    if (name) await screenshot(page, `${name}-${look}`);
    expect({ look, faults: await faultsOf(page) }).toEqual({ look, faults: [] });
  }
  await page.setViewportSize(viewport);
}

/** Writes `{name}-{language}.png` in the folder that `ETTERPROV_SCREENSHOTS` names, and nothing without one. */
async function screenshot(page, name) {
  const folder = process.env.ETTERPROV_SCREENSHOTS;
  if (!folder) return;
  const path = join(folder, `${name}-${await page.getAttribute('html', 'lang')}.png`);
  await page.screenshot({ path, fullPage: (await page.locator('dialog[open]').count()) === 0, animations: 'disabled' });
}

async function faultsOf(page) {
  const { violations } = await page.evaluate(`axe.run(${JSON.stringify({ runOnly: WCAG_21_AA, preload: false })})`);
  const tooWide = await page
    .locator('html, dialog[open]')
    .evaluateAll((boxes) => boxes.filter((box) => box.scrollWidth > box.clientWidth).map((box) => box.localName));
  const words = (await page.innerText('body')).split(/\s+/);
  // A text whose catalogue the browser has not loaded shows as its key.
  const keys = words.filter((word) => /^\w+(\.[\w-]+)+$/.test(word) && translate('en', word, { count: 1 }) !== word);
  return [
    ...violations.flatMap(({ id, nodes }) =>
      nodes.map(({ html, failureSummary }) => `${id}: ${html} ${failureSummary}`),
    ),
    ...tooWide.map((box) => `${box} scrolls sideways`),
    ...keys.map((key) => `${key} is not put into words`),
  ];
}
