import { slowTest } from '../support/exhaustive.ts';
import { checkedCases, SERVICE_MODEL } from '../support/world.ts';
import { expectAccessible, expectGone, expectVisible } from './support/checks.ts';
import { TRIED_LANGUAGES, usePortal } from './support/portal.ts';
import { atLeast } from './support/quality.ts';
import { openUpload } from './support/upload.ts';

const portal = usePortal();
const { world } = portal;

const SERVICE = { title: 'Veileder for <b>byggesak</b>', description: 'Svarer innbyggere på spørsmål om å bygge.' };
const SET = { title: 'Spørsmål om klage', description: 'Samlet av servicetorget i høst.' };

const listing = async (path) => (await portal.http('get', encodeURI(path))).body;

async function seed() {
  await world.run(checkedCases(3));
  await portal.http('patch', '/services/assistant').send(SERVICE);
  await portal.http('patch', '/test-sets/basics').send(SET);
}

function helpersFor({ page, text }) {
  const say = (code, params) => text(`services.listing.${code}`, params);
  return {
    page,
    text,
    say,
    field: (code) => page.getByLabel(say(code), { exact: true }),
    press: (code) => page.locator('a, button').getByText(say(code), { exact: true }).click(),
    link: (name) => page.getByRole('link', { name, exact: true }),
    expectHeading: (name) => expectVisible(page.getByRole('heading', { level: 1, name, exact: true })),
  };
}

const open = async (path, options) => helpersFor(await portal.open(path, options));

test('a new service is named after its title, which is saved by a retry if it is lost at first', async () => {
  portal.expectedErrors.push(/ERR_FAILED/);
  const { page, text, say, field, expectHeading } = await open('/new-service');
  await field('title').fill('Søknad om plass');
  await field('description').fill(SERVICE.description);
  await page.getByLabel(text('portal.spec.model'), { exact: true }).selectOption(SERVICE_MODEL);
  const isDescribing = (url) => url.pathname.endsWith('om-plass');
  await page.route(isDescribing, (route) => route.abort());
  await page.getByRole('button', { name: text('portal.new-service.create') }).click();
  await expectVisible(page.getByText(say('not-described')));
  await page.unroute(isDescribing);
  await page.getByRole('button', { name: text('portal.retry') }).click();
  await expectHeading('Søknad om plass');
  expect(await listing('/services/søknad-om-plass')).toMatchObject({ description: SERVICE.description });
});

slowTest(
  "a new test set gets its title as it is saved, and what was typed for one service is not another's",
  async () => {
    await seed();
    await world.saveDraft(undefined, 'other');
    const upload = await openUpload(portal, '/test-sets?upload=new&service=other');
    const { page, field, link, expectHeading } = helpersFor(upload);
    await upload.choose('ark.csv', 'Spørsmål;Fasit\nFrist?;Tre uker.');
    await field('title').fill('Forlatt');
    await page.goto(portal.url('/test-sets?upload=new&service=assistant'));
    await expectVisible(link(SERVICE.title));
    expect(await field('title').inputValue()).toBe('');
    await field('title').fill('Frister i 2027');
    await expectAccessible(page, 'listing-upload');
    await upload.button('upload.save').click();
    await expectHeading(SERVICE.title);
    expect((await listing('/test-sets/frister-i-2027')).title).toBe('Frister i 2027');
  },
);

slowTest('titles stand in lists, breadcrumbs and pickers, with the names at hand', async () => {
  await seed();
  const { page, text, link } = await open('/services', { language: 'nb' });
  const card = page.getByRole('article', { name: SERVICE.title });
  await expectVisible(card.getByText(`assistant · ${SERVICE.description}`));
  await expectVisible(card.getByRole('link', { name: SET.title }));
  await expectAccessible(page, 'listing-services');
  await page.goto(portal.url('/test-sets'));
  await expectVisible(page.getByRole('rowheader', { name: `${SET.title} basics · ${SET.description}` }));
  await expectAccessible(page, 'listing-test-sets');
  await page.goto(portal.url('/services/assistant/start'));
  await expectVisible(link(SERVICE.title));
  await expectVisible(page.getByRole('checkbox', { name: `${SET.title} (basics)` }));

  await portal.http('patch', '/services/assistant').send({ archived: true });
  await page.reload();
  await expectVisible(page.getByText(text('services.listing.service.meanwhile')));
  // The log is about the past, so its filter offers what is archived too.
  await page.goto(portal.url('/audit'));
  await page.getByLabel(text('portal.label.service')).selectOption({ label: `${SERVICE.title} (assistant)` });
  await expectVisible(link(text('services.audit-actions.service-archived')));
});

test.each(TRIED_LANGUAGES)('in %s, a service is described, archived, found and brought back', async (language) => {
  await seed();
  const { page, text, say, field, press, link, expectHeading } = await open('/services/assistant/draft', { language });
  await expectHeading(SERVICE.title);
  await expectAccessible(page, 'listing-service');
  await press('edit');
  await field('title').fill('Byggesak');
  await portal.http('patch', '/services/assistant').send({ description: 'Fra en kollega.' });
  await expectAccessible(page, 'listing-drawer');
  await press('save');
  await expectHeading('Byggesak');
  await expectVisible(page.getByText('Fra en kollega.'));

  await press('edit');
  await press('service.archive');
  await expectGone(page.getByRole('dialog'));
  await expectVisible(page.getByText(say('service.meanwhile')));
  await expectVisible(page.getByRole('button', { name: text('portalQuality.draft.save'), disabled: true }));
  await link(text('portalQuality.tabs.overview')).click();
  await expectAccessible(page, 'listing-service-archived');

  await link(text('portal.nav.services')).last().click();
  await page.getByText(text('portal.archive.service', { total: 1 })).click();
  expect(await page.getByRole('article').count()).toBe(0);
  await expectAccessible(page, 'listing-archive');
  await link('Byggesak').click();
  await press('bring-back');
  await expectGone(page.getByText(say('service.meanwhile')));
  expect((await listing('/services/assistant')).archived).toBeNull();
});

slowTest(
  'a test set that a gate reads leads to that gate, and once archived is read but not changed or offered',
  async () => {
    await seed();
    await world.saveGate([atLeast(0.5)]);
    const { page, text, say, press, link } = await open('/test-sets/basics', { language: 'nb' });
    await press('edit');
    await press('testSet.archive');
    expect(await link(SERVICE.title).getAttribute('href')).toMatch(/assistant\/gate$/);
    await expectAccessible(page, 'listing-in-gate');
    await world.saveGate([]);
    await press('testSet.archive');
    await expectVisible(page.getByRole('button', { name: text('portalTestSets.editor.add'), disabled: true }));
    await expectVisible(page.getByText('q2', { exact: true }));
    await expectAccessible(page, 'listing-test-set-archived');

    await page.goto(portal.url('/services/assistant/test-sets'));
    await expectVisible(page.getByText(text('portalQuality.sets.none-text')));
    expect(await page.getByRole('combobox').count()).toBe(0);

    const reader = await open('/test-sets/basics', { language: 'nb', permissions: ['view'] });
    await expectVisible(reader.page.getByRole('button', { name: say('bring-back'), disabled: true }));
    expect(await reader.link(say('edit-texts')).count()).toBe(0);
  },
);
