import { slowTest } from '../support/exhaustive.ts';
import { checkedCases, SPEC } from '../support/world.ts';
import { expectAccessible, expectVisible } from './support/checks.ts';
import { TRIED_LANGUAGES, usePortal } from './support/portal.ts';

const portal = usePortal();
const { world } = portal;

async function runService(service, wrong, min) {
  const testSet = `${service}-spørsmål`;
  const { specHash } = await world.saveDraft({ ...SPEC, uses: ['klarspråk'] }, service);
  const cases = checkedCases(40).map((each, n) => (n < wrong ? { ...each, expected: { contains: 'x' } } : each));
  await world.saveCases(cases, testSet);
  await world.wait(await world.runs.start(world.caller, service, { testSet }));
  const rules = [{ testSet, kind: 'threshold', min }];
  await portal.http('put', `/services/${service}/gate`).send({ rules }).expect(200);
  return specHash;
}

describe.each(TRIED_LANGUAGES)('in %s', (language) => {
  test('with no service, the page teaches the path and leads to its first step', async () => {
    const { page, text } = await portal.open('/services', { language });
    await expectVisible(page.getByRole('heading', { name: text('portal.services.steps.gate.title') }));
    await expectAccessible(page, 'services-empty');
    await page.getByRole('link', { name: text('portal.new-service.title') }).click();
    await page.waitForURL(portal.url('/new-service'));
  });

  test('each service shows whether its draft may be published, and on what results', async () => {
    await runService('byggesak', 1, 0.8);
    await runService('klage', 17, 0.9);
    const specHash = await runService('renovasjon', 0, 0.9);
    await portal.http('post', '/services/renovasjon/versions').send({ specHash }).expect(201);
    await world.saveDraft(SPEC, 'skjenkebevilling');

    const { page, text } = await portal.open('/services', { language });
    const says = (service, ...message) =>
      page.getByRole('article', { name: service }).getByText(text(...message), { exact: true });
    await expectVisible(page.getByText(text('portal.services.ready', { count: 1 })));
    await expectVisible(says('byggesak', 'portal.services.draft-status.pass'));
    await expectVisible(says('klage', 'portal.services.draft-status.fail'));
    await expectVisible(says('klage', 'gates.decision.fail', { count: 1 }));
    await expectVisible(says('klage', 'portal.passed-of', { passed: 23, total: 40 }));
    await expectVisible(says('renovasjon', 'portal.services.published-status.pass'));
    await expectVisible(says('skjenkebevilling', 'portal.services.draft-status.inconclusive'));
    await expectVisible(page.getByRole('rowheader', { name: 'klarspråk' }));
    await page.getByText(text('portal.interval.help.title')).click();
    await expectAccessible(page, 'services');
  });
});

test("an earlier draft's results are not passed off as the present one's", async () => {
  await runService('byggesak', 0, 0.8);
  await world.saveDraft({ ...SPEC, instructions: 'Svar langt.' }, 'byggesak');
  const { page, text } = await portal.open('/services');
  await expectVisible(page.getByText(text('portal.services.no-runs')));
  await expectVisible(page.getByText(text('portal.services.none-ready')));
});

test('without the permission, the button can be reached, says why, and does nothing', async () => {
  const { page, text } = await portal.open('/services', { permissions: ['view'] });
  const button = page.getByRole('button', { name: text('portal.new-service.title'), disabled: true });
  await button.press('Enter');
  const reason = page.locator(`[id="${await button.getAttribute('aria-describedby')}"]`);
  expect(await reason.textContent()).toContain(text('portal.permission.manage'));
  expect(page.url()).toBe(portal.url('/services'));
  await expectAccessible(page, 'services-read-only');
});

slowTest('many services come a page at a time, and the summary waits for the last', async () => {
  for (let n = 10; n < 31; n++) await world.saveDraft({ ...SPEC, uses: ['klarspråk'] }, `tjeneste-${n}`);
  const { page, text } = await portal.open('/services');
  await expectVisible(page.getByText(text('portal.list.shown', { count: 20 })));
  expect(await page.getByText(text('portal.services.none-ready')).count()).toBe(0);
  await expectAccessible(page, 'services-paged');
  await page.getByRole('button', { name: text('portal.list.more') }).click();
  await expectVisible(page.getByText(text('portal.services.none-ready')));
  expect(await page.getByRole('article').count()).toBe(21);
  expect(await page.getByRole('row', { name: 'klarspråk' }).getByRole('link').count()).toBe(21);
});
