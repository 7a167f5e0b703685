import { z } from 'zod';
import { RegisterServiceKind } from '#platform';
import { slowTest } from '../support/exhaustive.ts';
import { SERVICE_MODEL, SPEC } from '../support/world.ts';
import { expectAccessible, expectFocused, expectVisible } from './support/checks.ts';
import { TRIED_LANGUAGES, usePortal } from './support/portal.ts';

@RegisterServiceKind()
class Archive {
  name = 'archive';
  wording = {
    title: { en: 'Archive search', nb: 'Arkivsøk' },
    description: { en: 'The search as it runs in test.', nb: 'Søket slik det kjører i test.' },
    fields: { stemming: { en: 'Match other forms', nb: 'Finn andre former' } },
  };
  spec = z.strictObject({
    stemming: z.boolean(),
    fuzzy: z.boolean(),
    order: z.enum(['date', 'rank']),
    hits: z.int().default(5),
    folders: z.array(z.string()),
    weights: z.record(z.string(), z.number()),
    greeting: z.string().optional(),
  });
  describe = () => ({ models: [] });
  invoke = () => 'Ingen treff';
}

const portal = usePortal((settings) => ({ ...settings, imports: [{ module: class Host {}, providers: [Archive] }] }));

async function openForm(options) {
  const { page, text } = await portal.open('/new-service', options);
  const field = (code) => page.getByLabel(text(code), { exact: true });
  const create = () => page.getByRole('button', { name: text('portal.new-service.create') }).click();
  const saved = async (service) => {
    await page.waitForURL(portal.url(`/services/${encodeURIComponent(service)}`));
    return (await portal.http('get', `/services/${encodeURIComponent(service)}/draft`)).body;
  };
  const chooseModel = async () => {
    await page.getByRole('radio').and(page.locator('[value=model]')).check();
    await field('portal.spec.model').selectOption(SERVICE_MODEL);
  };
  return { page, text, field, create, saved, chooseModel };
}

test.each(TRIED_LANGUAGES)('a model service is made in %s, and what is typed survives a reload', async (language) => {
  const { page, text, field, create, saved, chooseModel } = await openForm({ language });
  await field('portal.new-service.name').fill('søknad');
  await chooseModel();
  await field('portal.spec.instructions').fill('Svar <b>kort</b>.');
  await expectAccessible(page, 'new-service');
  await page.reload();

  await page.getByText(text('portal.spec.more')).click();
  await page.getByRole('checkbox', { name: 'mistral-large' }).check();
  await page.getByRole('checkbox', { name: 'gpt-6-sol' }).check();
  await field('portal.spec.temperature').pressSequentially('0,05');
  await field('portal.spec.uses').fill('klarspråk, søk');
  await expectAccessible(page, 'new-service-more');
  await create();
  expect((await saved('søknad')).spec).toEqual({
    model: SERVICE_MODEL,
    instructions: 'Svar <b>kort</b>.',
    fallbacks: ['mistral-large', 'gpt-6-sol'],
    parameters: { temperature: 0.05 },
    uses: ['klarspråk', 'søk'],
  });

  await page.goBack();
  expect(await field('portal.new-service.name').inputValue()).toBe('');
});

test("a host's kind gets fields from its schema, and broken JSON is kept and stops the form", async () => {
  const { page, text, field, create, saved } = await openForm();
  await field('portal.new-service.name').fill('arkiv');
  await page.getByRole('radio', { name: 'Archive search' }).check();
  await page.getByLabel('Match other forms').check();
  await page.getByLabel('order').selectOption('rank');
  await page.getByLabel('folders').pressSequentially('plan\nbygg\n');
  await page.getByLabel('weights').fill('{"title": 2');
  await page.reload();
  await create();
  await expectFocused(page.getByLabel('weights'));
  await expectVisible(page.getByText(text('portal.spec.not-json')));
  await expectAccessible(page, 'new-service-host');

  await page.getByLabel('weights').press('End');
  await page.keyboard.type('}');
  await create();
  const { spec, problems } = await saved('arkiv');
  expect(problems).toEqual([]);
  expect(spec).toEqual({
    kind: 'archive',
    stemming: true,
    fuzzy: false,
    order: 'rank',
    folders: ['plan', 'bygg'],
    weights: { title: 2 },
  });
});

test('a name that is unfit or taken is refused at its field, and overwrites nothing', async () => {
  await portal.world.saveDraft();
  const { page, text, field, create, chooseModel } = await openForm();
  await chooseModel();
  const name = field('portal.new-service.name');
  await name.fill('to ord');
  await create();
  await expectVisible(page.getByText(text('input.name')));
  await name.fill('assistant');
  await create();
  await expectVisible(page.getByText(text('errors.name-in-use', { name: 'assistant' })));
  await expectFocused(name);
  expect((await portal.http('get', '/services/assistant/draft')).body.spec).toEqual(SPEC);
});

slowTest("the server's reasons name each field as the form does", async () => {
  const { page, text, field, create, chooseModel } = await openForm({ language: 'nb' });
  await chooseModel();
  await field('portal.new-service.name').fill('klage');
  await page.getByText(text('portal.spec.more')).click();
  await field('portal.spec.temperature').fill('3');
  await create();
  await expectVisible(page.getByRole('alert').getByText(`Temperatur: ${text('input.too-big', { max: 2 })}`));
  await expectAccessible(page, 'new-service-refused');
});

test('a save that gets no answer says so, and can be tried again', async () => {
  portal.expectedErrors.push(/ERR_FAILED/);
  const { page, text, field, create, saved, chooseModel } = await openForm();
  await chooseModel();
  await page.route('**/draft', (route) => route.abort(), { times: 1 });
  await field('portal.new-service.name').fill('klage');
  await create();
  await expectVisible(page.getByText(text('portal.problem.no-contact')));
  await create();
  expect((await saved('klage')).revision).toBe(1);
});

slowTest('the note to IT can be copied, and names what is there today', async () => {
  const { page, text } = await openForm();
  await page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
  await page.getByRole('button', { name: text('portal.new-service.missing.copy') }).click();
  await expectVisible(page.getByText(text('portal.copy.copied')));
  expect(await page.evaluate('navigator.clipboard.readText()')).toContain(SERVICE_MODEL);
});
