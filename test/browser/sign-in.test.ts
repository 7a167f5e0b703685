import { setTimeout } from 'node:timers/promises';
import { fork } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { translate } from '#i18n';
import { onServer, testOnServer } from '../support/databases.ts';
import { slowTest } from '../support/exhaustive.ts';
import { API_KEY, Project } from '../support/processes.ts';
import { SPEC } from '../support/world.ts';
import { expectAccessible, expectVisible } from './support/checks.ts';
import { launchChromium } from './support/chromium.ts';

const SECRETS = { OIDC_SECRET: 'secret-of-the-client', SESSION_KEY: 'key-of-the-sessions-with-32-characters' };
const text = (code) => translate('nb', code);

const providers = [];
let browser, project, server, origin, issuer;

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

/** A server, and a provider that has an address for signing out or has none. */
async function install(signsOut) {
  const port = await freePort();
  const origin = `http://127.0.0.1:${port}`;
  const provider = fork(
    'test/support/identity-provider.js',
    [`${origin}/auth/callback`, SECRETS.OIDC_SECRET, signsOut],
    {
      stdio: 'ignore',
      execArgv: [],
    },
  );
  providers.push(provider);
  const [issuer] = await once(provider, 'message');

  const project = await Project.create();
  Object.assign(project.env, SECRETS);
  const grants = [
    { claim: 'groups', value: 'staff', tenant: 'agency', permissions: ['view', 'manage', 'publish', 'override-gates'] },
    { claim: 'groups', value: 'guests', tenant: 'neighbour', permissions: ['view'] },
  ];
  const keys = { clientSecretEnv: 'OIDC_SECRET', sessionKeyEnv: 'SESSION_KEY' };
  project.configure({
    oidc: {
      issuer,
      clientId: 'etterprov',
      publicUrl: origin,
      scopes: ['email', 'groups'],
      actorClaim: 'email',
      grants,
      ...keys,
    },
  });
  const server = project.start('serve', '--port', String(port));
  await server.address();
  return { project, server, origin, issuer };
}

beforeAll(async () => {
  ({ project, server, origin, issuer } = await install(true));
  browser = await launchChromium();
});

afterAll(async () => {
  for (const provider of providers) provider.kill();
  await browser.close();
});

async function open(path = '/', at = origin) {
  const page = await (await browser.newContext({ locale: 'nb', reducedMotion: 'reduce' })).newPage();
  await page.goto(at + path);
  return page;
}

const signInLink = (page) => page.getByRole('link', { name: text('portal.sign-in.with-account') });

async function signIn(page, user) {
  const { origin: home } = new URL(page.url());
  await signInLink(page).click();
  await page.locator('[name=user]').fill(user);
  await page.keyboard.press('Enter');
  await page.waitForURL(`${home}/**`);
}

const accountMenu = (page, name) =>
  page.getByRole('button', { name: translate('nb', 'portal.shell.account', { name }) });
const menuOf = (page, user) => accountMenu(page, `${user}@agency.example`);

async function signOut(page, user) {
  await menuOf(page, user).click();
  await page.getByRole('link', { name: text('portal.shell.sign-out') }).click();
}

async function cookieOf(page) {
  const [{ name, value }] = await page.context().cookies(origin);
  return `${name}=${value}`;
}

const statusWith = async (cookie, at = origin) => (await fetch(`${at}/api/session`, { headers: { cookie } })).status;

async function secondTab(page) {
  const tab = await page.context().newPage();
  await tab.goto(origin);
  return tab;
}

const saveDraft = (page, tenant) =>
  page.evaluate(
    ([path, spec]) =>
      fetch(path, {
        method: 'PUT',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify({ spec }),
      }).then(({ status }) => status),
    [`api/tenants/${tenant}/services/assistant/draft`, SPEC],
  );

test('a user signs in, comes back to the page that they asked for, has what their groups give, and signs out', async () => {
  const page = await open('/#/agency/test-sets');
  await expectVisible(signInLink(page));
  await expectAccessible(page, 'sign-in-oidc');
  await signIn(page, 'staff+guests');
  await expectVisible(page.getByRole('heading', { level: 1, name: text('portal.nav.testSets') }));
  expect([await saveDraft(page, 'agency'), await saveDraft(page, 'neighbour'), await saveDraft(page, 'third')]).toEqual(
    [200, 403, 403],
  );
  expect(await page.context().cookies(origin)).toMatchObject([
    { name: 'etterprov-session', httpOnly: true, sameSite: 'Strict' },
  ]);

  await signOut(page, 'staff+guests');
  await page.getByText('Sign out here too').click();
  await expectVisible(page.getByText(text('portal.sign-in.signed-out')));
  await expectAccessible(page, 'signed-out');
  expect(await saveDraft(page, 'agency')).toBe(401);
  expect(server.stderr).toContain('"type":"signed-in"');
  expect(server.stderr).not.toMatch(new RegExp(Object.values(SECRETS).join('|')));
});

test("signing out makes the old cookie worthless, and leaves the user's other sessions", async () => {
  const [page, elsewhere] = [await open(), await open()];
  for (const each of [page, elsewhere]) await signIn(each, 'staff');
  const cookie = await cookieOf(page);
  expect(await statusWith(cookie)).toBe(200);
  await signOut(page, 'staff');
  await page.waitForURL(`${issuer}/**`);
  expect([await statusWith(cookie), await statusWith(await cookieOf(elsewhere))]).toEqual([401, 200]);
});

testOnServer('signing out holds on every instance', async () => {
  const [page, { url }] = [await open(), await project.serve()];
  await signIn(page, 'staff');
  const cookie = await cookieOf(page);
  expect(await statusWith(cookie, url)).toBe(200);
  await signOut(page, 'staff');
  await page.waitForURL(`${issuer}/**`);
  expect(await statusWith(cookie, url)).toBe(401);
});

testOnServer('a sign-out that the database refuses clears the browser, and says that it is not complete', async () => {
  const page = await open();
  await signIn(page, 'staff');
  const sql = (statement) => onServer(statement, project.database.url);
  await sql('CREATE TRIGGER broken BEFORE DELETE ON etterprov.sessions EXECUTE FUNCTION etterprov.refuse_change()');
  await signOut(page, 'staff');
  await expectVisible(page.getByText(text('portal.sign-in.not-ended')));
  await sql('DROP TRIGGER broken ON etterprov.sessions');
  await expectAccessible(page, 'sign-out-failed');
});

test('signing out ends the session at the provider', async () => {
  const page = await open();
  await signIn(page, 'staff');
  await signOut(page, 'staff');
  await page.waitForURL(/id_token_hint/);
  await page.getByText('Sign out here too').click();
  await expectVisible(signInLink(page));
  await page.context().clearCookies({ name: 'etterprov-signed-out' });
  await signInLink(page).click();
  await expectVisible(page.locator('[name=user]'));
});

test("signing out of another service ends the session here, from the provider's frame and without cookies", async () => {
  const page = await open();
  await signIn(page, 'staff');
  const cookie = await cookieOf(page);
  const tab = await page.context().newPage();
  const framed = tab.waitForResponse(/front-channel-logout/);
  await tab.goto(`${issuer}/sign-out-elsewhere`);
  expect(await (await framed).request().allHeaders()).not.toHaveProperty('cookie');
  // A frame that the browser refuses to show has the address of an error page.
  expect(tab.frames()[1].url()).toContain('/auth/front-channel-logout');
  expect(await statusWith(cookie)).toBe(401);
  await page.reload();
  await expectVisible(signInLink(page));
});

slowTest("the provider is asked for the portal's language, at sign-in and at sign-out", async () => {
  const page = await open();
  const asked = page.waitForRequest(/auth\?.*ui_locales=nb/);
  await signIn(page, 'staff');
  await asked;
  await page.getByRole('button', { name: 'English' }).click();
  await page
    .getByRole('button', { name: translate('en', 'portal.shell.account', { name: 'staff@agency.example' }) })
    .click();
  await page.getByRole('link', { name: translate('en', 'portal.shell.sign-out') }).click();
  await page.waitForURL(/ui_locales=en/);
  await page.getByText('Sign out here too').click();
  await expectVisible(page.getByText(translate('en', 'portal.sign-in.signed-out')));
});

test('a page that nobody has touched for a while says so in its requests', async () => {
  const page = await open();
  await signIn(page, 'staff');
  await expectVisible(menuOf(page, 'staff'));
  const markOnNextRead = async () => {
    const read = page.waitForRequest(/api\/session/);
    // A page that is still taking in its last reply does not ask again.
    do await page.evaluate(() => dispatchEvent(new Event('visibilitychange')));
    while (!(await Promise.race([read, setTimeout(2000)])));
    await (await read).response();
    return (await read).headers().unattended;
  };
  await page.clock.setFixedTime(Date.now() + 120_000);
  expect(await markOnNextRead()).toBe('true');
  await page.keyboard.press('Shift');
  expect(await markOnNextRead()).toBeUndefined();
});

test('the next person is asked who they are, also by a provider that cannot sign anyone out', async () => {
  const page = await open('/', (await install(false)).origin);
  await signIn(page, 'staff');
  await signOut(page, 'staff');
  await signIn(page, 'guests');
  await expectVisible(menuOf(page, 'guests'));
});

test('another site can sign nobody out', async () => {
  const page = await open();
  await signIn(page, 'staff');
  const cookie = await cookieOf(page);
  await fetch(`${origin}/auth/sign-out`, { headers: { cookie, 'sec-fetch-site': 'same-site' }, redirect: 'manual' });
  expect(await statusWith(cookie)).toBe(200);
});

test('signing out clears a second tab', async () => {
  const page = await open();
  await signIn(page, 'staff');
  const tab = await secondTab(page);
  await expectVisible(menuOf(tab, 'staff'));
  await signOut(page, 'staff');
  await expectVisible(signInLink(tab));
});

test('signing out with a key clears a second tab that has the key too', async () => {
  const page = await open();
  await page.context().addInitScript((key) => sessionStorage.setItem('etterprov/api-key', `"${key}"`), API_KEY);
  await page.reload();
  const tab = await secondTab(page);
  await expectVisible(accountMenu(tab, 'ci'));
  await accountMenu(page, 'ci').click();
  await page.getByRole('button', { name: text('portal.shell.sign-out') }).click();
  await expectVisible(signInLink(tab));
});

test('a user whom no grant matches is told so, has no session, and can choose another account', async () => {
  const page = await open();
  await signIn(page, 'strangers');
  await expectVisible(page.getByText(text('portal.sign-in.no-access')));
  expect(await saveDraft(page, 'agency')).toBe(401);
  await expectAccessible(page, 'sign-in-refused');
  await signIn(page, 'staff');
  await expectVisible(menuOf(page, 'staff'));
});

test.each([
  ['staff+unverified', 'failed', 'or called it unverified'],
  ['many', 'no-access', 'too many groups'],
])('the user %s is not let in, and the log says why', async (user, result, logged) => {
  const page = await open();
  await signIn(page, user);
  await expectVisible(page.getByText(text(`portal.sign-in.${result}`)));
  await server.until(() => server.stderr.includes(logged));
});

test('an edit outlasts a session that runs out, and the report of its version downloads', async () => {
  const page = await open('/#/agency/new-service');
  await signIn(page, 'staff');
  await page.getByLabel(text('portal.new-service.name'), { exact: true }).fill('svar');
  await page.getByLabel(text('portal.spec.model'), { exact: true }).selectOption(SPEC.model);
  const create = page.getByRole('button', { name: text('portal.new-service.create') });
  await page.context().clearCookies({ name: 'etterprov-session' });
  await create.click();
  await expectVisible(page.getByText(text('portal.sign-in.ran-out')));
  await signInLink(page).click();
  await create.click();
  await page.waitForURL(`${origin}/#/agency/services/svar`);

  await page.evaluate(async (service) => {
    const { specHash } = await (await fetch(`${service}/draft`)).json();
    await fetch(`${service}/versions`, {
      method: 'POST',
      body: JSON.stringify({ specHash, override: { reason: 'Haster' } }),
    });
  }, 'api/tenants/agency/services/svar');
  await page.goto(`${origin}/#/agency/services/svar/versions/1`);
  const report = page.getByRole('link', { name: text('portalEvidence.report') });
  const [download] = await Promise.all([page.waitForEvent('download'), report.click()]);
  expect(readFileSync(await download.path(), 'utf8')).toContain('<main');
});

test('a session changes nothing from another origin, and a changed cookie is no session', async () => {
  const page = await open();
  await signIn(page, 'staff');
  const put = async (headers) =>
    (
      await fetch(`${origin}/api/tenants/agency/services/assistant/draft`, {
        method: 'PUT',
        headers,
        body: JSON.stringify({ spec: SPEC }),
      })
    ).status;
  const cookie = await cookieOf(page);
  expect([
    await put({ cookie, origin }),
    await put({ cookie, origin: 'http://127.0.0.1:1' }),
    await put({ cookie }),
    await put({ cookie: `${cookie.slice(0, -8)}AAAAAAAA`, origin }),
    await put({ authorization: `Bearer ${API_KEY}` }),
  ]).toEqual([200, 403, 403, 401, 200]);
});

test("the provider's answer signs nobody in but the browser that asked, and leads nowhere but the portal", async () => {
  const first = await open(`/auth/sign-in?page=${encodeURIComponent('//localhost:1')}`);
  const answer = first.waitForRequest(/auth\/callback/);
  await first.locator('[name=user]').fill('staff');
  await first.keyboard.press('Enter');
  await first.waitForURL(`${origin}/#/agency/services`);

  const second = await open('/auth/sign-in');
  await second.goto((await answer).url());
  await expectVisible(second.getByText(text('portal.sign-in.failed')));
  expect(await saveDraft(second, 'agency')).toBe(401);
});

test('every response has the security headers', async () => {
  for (const path of ['/', '/api/session', '/nowhere']) {
    expect(Object.fromEntries((await fetch(origin + path)).headers)).toMatchObject({
      'content-security-policy': expect.stringContaining('frame-ancestors'),
      'x-content-type-options': 'nosniff',
      'strict-transport-security': expect.any(String),
    });
  }
});
