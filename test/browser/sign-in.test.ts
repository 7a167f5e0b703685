import { execFileSync, fork } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:net';
import { chromium } from 'playwright-core';
import { translate } from '#i18n';
import { API_KEY, Project } from '../support/processes.ts';
import { SPEC } from '../support/world.ts';
import { expectAccessible, expectVisible } from './support/checks.ts';

const SECRETS = { OIDC_SECRET: 'secret-of-the-client', SESSION_KEY: 'key-of-the-sessions-with-32-characters' };
const text = (code) => translate('nb', code);

let browser, provider, server, origin;

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

beforeAll(async () => {
  const port = await freePort();
  origin = `http://127.0.0.1:${port}`;
  provider = fork('test/support/identity-provider.js', [`${origin}/auth/callback`, SECRETS.OIDC_SECRET], {
    stdio: 'ignore',
    execArgv: [],
  });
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
  server = project.start('serve', '--port', String(port));
  await server.address();
  browser = await chromium.launch({ executablePath: execFileSync('which', ['chromium'], { encoding: 'utf8' }).trim() });
});

afterAll(async () => {
  provider.kill();
  await browser.close();
});

async function open(path = '/') {
  const page = await (await browser.newContext({ locale: 'nb', reducedMotion: 'reduce' })).newPage();
  await page.goto(origin + path);
  return page;
}

const signInLink = (page) => page.getByRole('link', { name: text('portal.sign-in.with-account') });

async function signIn(page, user) {
  await signInLink(page).click();
  await page.locator('[name=user]').fill(user);
  await page.keyboard.press('Enter');
  await page.waitForURL(`${origin}/**`);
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

  await page.getByRole('button', { name: /staff\+guests@agency\.example/ }).click();
  await page.getByRole('link', { name: text('portal.shell.sign-out') }).click();
  await expectVisible(signInLink(page));
  expect(await saveDraft(page, 'agency')).toBe(401);
  expect(server.stderr).toContain('"type":"signed-in"');
  expect(server.stderr).not.toMatch(new RegExp(Object.values(SECRETS).join('|')));
});

test('a user whom no grant matches is told so, and has no session', async () => {
  const page = await open();
  await signIn(page, 'strangers');
  await expectVisible(page.getByText(text('portal.sign-in.no-access')));
  expect(await saveDraft(page, 'agency')).toBe(401);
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
  const [{ name, value }] = await page.context().cookies(origin);
  const put = async (headers) =>
    (
      await fetch(`${origin}/api/tenants/agency/services/assistant/draft`, {
        method: 'PUT',
        headers,
        body: JSON.stringify({ spec: SPEC }),
      })
    ).status;
  const cookie = `${name}=${value}`;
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
