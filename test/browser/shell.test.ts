import { LANGUAGES, translate } from '#i18n';
import { slowTest } from '../support/exhaustive.ts';
import { checkedCases } from '../support/world.ts';
import { expectAccessible, expectFocused, expectGone, expectVisible } from './support/checks.ts';
import { TRIED_LANGUAGES, usePortal } from './support/portal.ts';

const portal = usePortal();
const { world } = portal;

const title = (page, name) => page.getByRole('heading', { level: 1, name });

test("the bare prefix opens on the caller's own services", async () => {
  const { page, text } = await portal.open(portal.url('').split('/#')[0]);
  await expectVisible(page.getByText(text('portal.services.none')));
  expect(page.url()).toContain(`#/${world.tenant}/services`);
});

test.each(LANGUAGES)('the first screen takes under 250 kB in %s, with its font and data', async (language) => {
  await world.run(checkedCases(3));
  const { page, text } = await portal.open('/services', { language });
  await expectVisible(page.getByText(text('portal.passed-of', { passed: 3, total: 3 })));
  const bodies = await page.evaluate(`document.fonts.ready.then(() =>
    performance.getEntries().filter((each) => 'encodedBodySize' in each).map((each) => each.toJSON()))`);
  expect(bodies.map(({ name }) => name)).toContainEqual(expect.stringMatching(/\.woff2$/));
  expect(bodies.reduce((sum, { encodedBodySize }) => sum + encodedBodySize, 0)).toBeLessThan(250_000);
});

test("the chosen language and colours are remembered, and the server's sentences follow", async () => {
  await world.saveDraft();
  const { page, text } = await portal.open('/services');
  const inBokmål = page.getByText(translate('nb', 'gates.decision.no-rules'));
  await page.getByRole('button', { name: text('portal.shell.colours.dark') }).click();
  await page.getByRole('button', { name: 'Norsk' }).click();
  await expectVisible(inBokmål);
  await page.reload();
  await expectVisible(inBokmål);
  await expectVisible(page.locator('html[lang=nb][data-color-scheme=dark]'));
  expect(await page.title()).toBe('Tjenester · Etterprov');
});

test('the keyboard can skip to the content, and the focus goes there on a new page', async () => {
  const { page, text } = await portal.open('/services');
  await expectVisible(page.getByText(text('portal.services.none')));
  for (const key of ['Tab', 'Enter', 'Tab', 'Enter']) await page.keyboard.press(key);
  await expectVisible(title(page, text('portal.new-service.title')));
  await expectFocused(page.getByRole('main'));
});

test.each(TRIED_LANGUAGES)(
  "the host's notice and accounts show in %s, also where there is no page",
  async (language) => {
    const notice = { en: 'This is a demo.', nb: 'Dette er en demo.' };
    const accounts = [
      { label: { en: 'Staff', nb: 'Fagperson' }, url: '?as=staff', current: true },
      { label: { en: 'Auditor', nb: 'Revisor' }, url: '?as=auditor' },
    ];
    portal.access = (access) => ({ ...access, notice, accounts });
    // An open menu keeps its place when the window shrinks, so it is opened in a narrow one.
    const { page, text } = await portal.open('/nowhere', { language, viewport: { width: 320, height: 640 } });
    await expectVisible(title(page, text('portal.not-found.title')));
    await expectVisible(page.getByText(notice[language]));
    await page.getByRole('button', { name: accounts[0].label[language] }).click();
    await expectAccessible(page, 'not-found');
    await page.getByRole('link', { name: accounts[1].label[language] }).click();
    await page.waitForURL(/as=auditor/);
  },
);

test('a stranger is sent to the host, and the guest of another agency to their own', async () => {
  portal.access = () => undefined;
  const { page, text } = await portal.open(portal.url('/services').replace(world.tenant, 'other'));
  await expectVisible(page.getByText(text('portal.sign-in.at-host')));
  portal.access = (access) => access;
  await page.getByRole('button', { name: text('portal.retry') }).click();
  await expectVisible(page.getByText(text('errors.wrong-tenant')));
  await page.getByRole('link', { name: text('portal.shell.own-agency') }).click();
  await page.waitForURL(portal.url('/services'));
});

test('the agency always shows, and a link to another says so, also in a new tab', async () => {
  portal.access = (access, _, tenant) => ({ ...access, tenant });
  const at = (tenant) => portal.url('/test-sets').replace(world.tenant, tenant);
  const { page, text } = await portal.open(at('tindvik'), { language: 'nb' });
  const said = (where, tenant, earlier) => where.getByText(text('portal.shell.switched', { tenant, earlier }));
  await expectVisible(page.getByRole('banner').getByTitle('tindvik'));
  expect(await page.getByRole('alert').count()).toBe(0);

  await page.goto(at('nabovik'));
  await expectVisible(page.getByRole('banner').getByTitle('nabovik'));
  await expectVisible(said(page, 'nabovik', 'tindvik'));
  await expectAccessible(page, 'agency-switched');
  await page.getByRole('button', { name: text('portal.close') }).click();
  await expectGone(page.getByRole('alert'));
  await page.close();

  const tab = await page.context().newPage();
  await tab.goto(at('tindvik'));
  await expectVisible(said(tab, 'tindvik', 'nabovik'));
  await tab.getByRole('link', { name: text('portal.shell.switch-back', { earlier: 'nabovik' }) }).click();
  await expectVisible(tab.getByRole('banner').getByTitle('nabovik'));
});

slowTest('at 1,280 px the header is one line in bokmål, with a long name for the agency and twelve pages', async () => {
  const { page } = await portal.open('/services', { language: 'nb' });
  const menu = page.getByRole('banner').getByRole('navigation');
  await menu.evaluate((nav) => {
    for (const name of ['Rubrikker', 'Overvåking', 'Varsler', 'Koblinger', 'Gjennomgang'].slice(
      0,
      12 - nav.children.length,
    ))
      nav.append(Object.assign(nav.lastChild.cloneNode(), { textContent: name }));
  });
  await expectAccessible(page, 'full-header');
  const middles = await page
    .getByRole('banner')
    .locator('img, nav a, button:visible')
    .evaluateAll((parts) => parts.map((part) => part.getBoundingClientRect()).map(({ y, height }) => y + height / 2));
  expect(Math.max(...middles) - Math.min(...middles)).toBeLessThan(4);
});

slowTest('a bound is one figure on the list of services and in the sentence of its rule', async () => {
  // The lower bound of 22 out of 22 is 84.56%.
  await world.run(checkedCases(22));
  await world.saveGate([{ testSet: 'basics', kind: 'threshold', min: 0.8 }]);
  const { page, text } = await portal.open('/services');
  await expectVisible(page.getByText(text('portal.interval.likely', { lower: '84.5%', upper: '100.0%' })));
  await page.goto(portal.url('/services/assistant'));
  await expectVisible(page.getByText('it is at least 84.5%'));
  expect(await page.textContent('main')).not.toContain('84.6');
});

slowTest('a page that is refused or gone leads to the start page, and offers no retry', async () => {
  const { page, text } = await portal.open('/usage', { language: 'nb', permissions: ['view'] });
  await expectVisible(page.getByText('Du trenger rettigheten «se forbruk og kostnad».'));
  expect(await page.getByRole('button', { name: text('portal.retry') }).count()).toBe(0);
  await expectAccessible(page, 'refused');
  await page.goto(portal.url('/services/gone'));
  await expectVisible(page.getByText(text('errors.service-not-found', { service: 'gone' })));
  await page.getByRole('link', { name: text('portal.not-found.action') }).click();
  await page.waitForURL(portal.url('/services'));
});

test('a screen that cannot be loaded leaves the menu working', async () => {
  portal.expectedErrors.push(/ERR_FAILED|Unable to preload|dynamically imported module/);
  const { page, text } = await portal.open('/services');
  await expectVisible(page.getByText(text('portal.services.none')));
  await page.route('**/assets/*.js', (route) => route.abort());
  await page.getByRole('link', { name: text('portal.new-service.title') }).click();
  await expectVisible(title(page, text('portal.crashed.title')));
  await page.getByRole('navigation').getByText(text('portal.nav.services')).click();
  await expectVisible(page.getByText(text('portal.services.none')));
});

test('results appear by themselves, also those that came while the connection was down', async () => {
  portal.expectedErrors.push(/net::ERR_/);
  const { page, text } = await portal.open('/services');
  await expectVisible(page.getByText(text('portal.services.none')));
  await world.run(checkedCases(3));
  await expectVisible(page.getByText(text('portal.passed-of', { passed: 3, total: 3 })));

  await page.route('**/events', (route) => route.abort());
  world.host.app.getHttpServer().closeAllConnections();
  await expectVisible(page.getByText(text('portal.shell.connection-lost')));
  await world.run(checkedCases(5));
  await page.unroute('**/events');
  await expectVisible(page.getByText(text('portal.passed-of', { passed: 5, total: 5 })));
  await expectGone(page.getByText(text('portal.shell.connection-lost')));
});

test.each(TRIED_LANGUAGES)(
  'a server that wants a key gets it on every request from this tab, in %s',
  async (language) => {
    const server = world.host.app.getHttpServer();
    const askForKey = (_, response) => response.setHeader('WWW-Authenticate', 'Bearer');
    server.prependListener('request', askForKey);
    portal.access = (access, { authorization }) => (authorization === 'Bearer right' ? access : undefined);
    try {
      const { page, text } = await portal.open('/services', { language });
      const key = page.getByLabel(text('portal.sign-in.key'));
      await key.fill('wrong');
      await key.press('Enter');
      await expectVisible(page.getByText(text('portal.sign-in.refused')));
      await expectAccessible(page, 'sign-in');
      await key.fill('right');
      await key.press('Enter');
      await expectVisible(page.getByText(text('portal.services.none')));
      await page.reload();
      await world.run(checkedCases(2));
      await expectVisible(page.getByText(text('portal.passed-of', { passed: 2, total: 2 })));
      expect(await page.evaluate('JSON.stringify(localStorage)')).not.toContain('right');

      await page.getByRole('button', { name: text('portal.shell.account', { name: 'tester' }) }).click();
      await page.getByRole('button', { name: text('portal.shell.sign-out') }).click();
      await expectVisible(key);
    } finally {
      server.off('request', askForKey);
    }
  },
);
