import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';
import { Webhook } from 'standardwebhooks';
import { Database } from '#database';
import { Withdrawals } from '#platform';
import { TestHost } from '#testing';
import { announce } from '../../libs/platform/events/index.ts';
import { Configuration } from '../../libs/platform/setup/index.ts';
import { testOnServer } from '../support/databases.ts';
import { checkedCases, eventually, useWorld } from '../support/world.ts';

const secret = `whsec_${randomBytes(32).toString('base64')}`;
const ALARM = {
  service: 'assistant',
  alarm: 'a1',
  kind: 'tests-fell',
  since: '2027-01-04T06:00:00.000Z',
  rate: { was: 0.95, now: 0.7 },
};

let requests, replies;
async function receive(request, response) {
  const [name] = request.url.split('/').slice(-2);
  requests.push({ name, url: request.url, headers: request.headers, body: await text(request) });
  const [status, headers] = replies[name]?.shift() ?? [200];
  if (status) response.writeHead(status, headers).end(`Nothing at ${request.url}`);
}
const receiver = createServer((request, response) => void receive(request, response));
await once(receiver.listen(0, '127.0.0.1'), 'listening');
const origin = `http://127.0.0.1:${receiver.address().port}`;
const at = (name, tenants, rest) => ({ [name]: { url: `${origin}/${name}/T0KEN`, secret, tenants, ...rest } });

const world = useWorld((settings) => ({
  ...settings,
  portalUrl: 'https://portal.example/etterprov',
  webhooks: {
    ...at('ours', ['one', 'two', 'three', 'four', 'five']),
    ...at('theirs', ['other']),
    ...at('alarms', 'all', { events: ['alarm-raised'] }),
    ...at('chat', ['chatty'], { format: 'chat', language: 'nb', secret: undefined }),
    // The receiver is its own proxy, and is then asked for the whole address.
    ...at('proxied', ['behind'], { proxy: origin }),
  },
}));
beforeEach(() => ([requests, replies] = [[], {}]));
afterAll(() => receiver.close().closeAllConnections());

const sentTo = (name) => requests.filter((request) => request.name === name);
const verified = ({ body, headers }) => new Webhook(secret).verify(body, headers);
const listed = async (name) => (await world.http('get', '/webhooks')).body.items.find((each) => each.name === name);
const settled = () =>
  eventually(async () => (await world.sql('SELECT FROM outbox WHERE due_at IS NOT NULL')).length === 0);
const raise = (then = () => {}, host = world.host) =>
  host.get(Database).inTenant(world.tenant, async (transaction) => {
    announce(transaction, 'alarm-raised', ALARM);
    then();
  });

test("a tenant's events reach only the webhooks that have it and chose them, signed, and without anyone's reasons", async () => {
  world.tenant = 'one';
  const { id, specHash } = await world.run(checkedCases(2));
  await world.publish({ specHash, riskNote: 'PRIVAT', override: { reason: 'PRIVAT' } });
  await world.host.get(Withdrawals).withdraw(world.caller, 'assistant', 1, { reason: 'PRIVAT' });
  await expect(raise(() => JSON.parse(''))).rejects.toThrow('JSON');
  await raise();
  await settled();

  const portal = 'https://portal.example/etterprov/#/one';
  expect(sentTo('ours').map(verified)).toMatchObject([
    { type: 'run-finished', data: { tenant: 'one', counts: { passed: 2 }, link: `${portal}/runs/${id}` } },
    { type: 'gate-overridden', data: { version: 1, actor: 'tester' } },
    { type: 'version-published', data: { specHash, link: `${portal}/services/assistant/versions/1` } },
    { type: 'version-withdrawn', data: { version: 1, inUse: null } },
    { type: 'alarm-raised', data: { ...ALARM, link: `${portal}/services/assistant/watch` } },
  ]);
  expect([sentTo('alarms').length, requests.length]).toEqual([1, 6]);
  expect(requests.map(({ body }) => body).join()).not.toMatch(/PRIVAT|q1|usage|cost|Tokens/);
  expect(await listed('theirs')).toBeUndefined();
});

test('a redirect is not followed, is shown without the address, and is tried again under the same id', async () => {
  world.tenant = 'two';
  replies.ours = [[307, { location: `${origin}/elsewhere/x`, 'retry-after': '600' }]];
  await raise();
  await eventually(async () => (await listed('ours')).failure);
  const failing = await listed('ours');
  expect(failing).toMatchObject({ waiting: 1, failure: { reason: { code: 'webhooks.failure.redirect' } } });
  expect(JSON.stringify([failing, await world.sql('SELECT * FROM outbox')])).not.toMatch(/T0KEN|127\.0|whsec/);
  expect(await world.sql(`SELECT FROM outbox WHERE due_at > now() + interval '9 minutes'`)).toHaveLength(1);

  await world.sql(`UPDATE outbox SET due_at = now() WHERE due_at IS NOT NULL AND failure IS NOT NULL`);
  await raise();
  await settled();
  const [first, second] = sentTo('ours');
  expect([second.headers['webhook-id'], verified(second)]).toEqual([first.headers['webhook-id'], verified(first)]);
  expect(sentTo('elsewhere')).toEqual([]);
  expect(await listed('ours')).toMatchObject({ waiting: 0, failure: null, lastDeliveredAt: expect.any(String) });
});

test('an event is given up after three days, and that is shown', async () => {
  world.tenant = 'three';
  world.host.app.useLogger(false);
  onTestFinished(() => world.host.app.useLogger(['error']));
  replies.ours = [[500], [500]];
  await raise();
  await eventually(async () => (await listed('ours')).failure);
  await world.sql(`UPDATE outbox SET created_at = now() - interval '73 hours'`);
  await settled();
  expect(await listed('ours')).toMatchObject({
    waiting: 0,
    givenUp: 1,
    failure: { reason: { message: expect.stringContaining('500') } },
  });
});

test('an address that never answers holds up no other and no shutdown, and gets its event after the next start', async () => {
  world.tenant = 'four';
  replies.ours = [[]];
  await raise();
  await eventually(() => sentTo('ours').length === 1);
  await raise();
  await eventually(async () => (await listed('alarms')).waiting === 0);
  expect([sentTo('alarms').length, sentTo('ours').length]).toEqual([2, 1]);

  await world.restart();
  await settled();
  const ids = sentTo('ours').map(({ headers }) => headers['webhook-id']);
  expect([ids.length, new Set(ids).size]).toEqual([3, 2]);
});

testOnServer('two instances send each event once', async () => {
  world.tenant = 'five';
  const other = await TestHost.start(world.options);
  onTestFinished(() => other.close());
  await Promise.all(Array.from({ length: 20 }, (_, index) => raise(undefined, index % 2 ? other : world.host)));
  await settled();
  expect(sentTo('ours')).toHaveLength(20);
});

test("a chat gets the host's language, in a form for Slack and Teams where a name is only text", async () => {
  world.tenant = 'chatty';
  const actor = '<!channel>\n[a](b) & *c*';
  await world.host.get(Database).inTenant('chatty', async (transaction) =>
    announce(transaction, 'version-published', {
      service: 'assistant',
      specHash: '',
      version: 3,
      actor,
      verdict: 'fail',
    }),
  );
  await raise();
  await settled();
  const [release, alarm] = sentTo('chat').map(({ body }) => JSON.parse(body));
  expect(release).toMatchObject({ type: 'message', mrkdwn: false });
  expect(release.text).toContain('\n&lt;!channel&gt; [a](b) &amp; *c* publiserte versjon 3.\nDet var ikke vist');
  const { body, actions } = release.attachments[0].content;
  expect(body[1]).toMatchObject({
    type: 'RichTextBlock',
    inlines: [{ text: '<!channel> [a](b) & *c* publiserte versjon 3.' }],
  });
  expect(actions[0].url).toBe('https://portal.example/etterprov/#/chatty/services/assistant/versions/3');
  expect(alarm.text).toContain('Nå består 70,0 %, mot 95,0 %.');
});

test('a webhook goes through its proxy', async () => {
  world.tenant = 'behind';
  await raise();
  await settled();
  expect(sentTo('proxied')).toMatchObject([{ url: `${origin}/proxied/T0KEN` }]);
});

test.each([
  [{ url: 'hooks.example/T0KEN' }, 'input.web-address'],
  [{ secret: 'whsec_T0KEN' }, 'input.webhook-secret'],
  [{ secret: undefined }, 'input.needs-secret'],
  [{ tenants: undefined }, expect.any(String)],
])('the settings %j are refused, without being repeated', async (changes, code) => {
  const options = { resolveAccess: () => undefined, webhooks: at('bad', 'all', changes) };
  const error = await Promise.resolve()
    .then(() => new Configuration(options))
    .catch((thrown) => thrown);
  expect(error.reasons).toMatchObject([{ code }]);
  expect(error.message + JSON.stringify(error)).not.toContain('T0KEN');
});
