import { DiscoveryService, Reflector } from '@nestjs/core';
import { DocumentBuilder, SwaggerModule } from '@nestjs/swagger';
import { ROUTES } from '#contracts';
import { Permission } from '#platform';
import { judgeReply } from '#testing';
import { seedProposals } from '../documents/support.ts';
import { textOfFile } from '../exports/workbooks.ts';
import { optimise, optIn, planted, splitCases } from '../optimiser/support.ts';
import { firstOrAll, slowTest } from '../support/exhaustive.ts';
import { JUDGE_MODEL, SPEC, useWorld } from '../support/world.ts';
import { answersOf, LIVE, seedWatch } from '../watching/support.ts';

const world = useWorld((settings) => ({
  ...settings,
  models: { ...settings.models, 'gpt-6-nova': { connection: 'first', awaitingRelease: true } },
}));

const MATRIX = { models: [SPEC.model, 'gpt-6-sol'] };
// No service uses the model that is checked against, so that the check leaves other tests' tenants alone.
const CHECK = { candidate: 'gpt-6-nova', current: 'mistral-large' };

async function confirmed(path, body) {
  return { ...body, confirmation: (await world.http('post', path).send(body)).body.confirmation };
}

const confirmedMatrix = () => confirmed('/services/assistant/matrix-estimates', MATRIX);
const confirmedCheck = () => confirmed('/model-check-estimates', CHECK);

const TUNING = { testSet: 'tuning', rounds: 1, candidates: 2 };
const RULE = { testSet: 'basics', kind: 'threshold', min: 0.9 };

/** What each route that takes something is sent. A new one fails the walk until it is listed here. */
const REQUESTS = {
  'put /services/{service}/draft': (request) => request.send({ spec: { ...SPEC, instructions: 'Annet.' } }),
  'post /test-sets/{testSet}/versions': (request) =>
    request.query({ filename: 'a.csv' }).type('application/octet-stream').send('id,input,expected\nnew,a,a\n'),
  'post /test-sets/{testSet}/previews': (request) =>
    request.query({ filename: 'a.csv' }).type('application/octet-stream').send('id,input,expected\nb,a,a\n'),
  'post /test-sets/{testSet}/holdout': (request) => request.send({ share: 0.001 }),
  'post /services/{service}/eval-runs': (request) => request.send({ testSet: 'basics' }),
  'get /eval-runs/{run}/trace': (request) => request.query({ case: 'a' }),
  'get /eval-runs/{run}/neighbours': (request) => request.query({ case: 'a' }),
  'get /eval-runs/{run}/latest-case': (request) => request.query({ case: 'a' }),
  'get /eval-runs/{run}/verdicts': (request) => request.query({ case: 'a' }),
  'post /scores': (request) => request.send({ ticket: 'Only an evaluator has one', result: { passed: true } }),
  'get /events': (request) => request.buffer(true).parse(firstEvent),
  'post /test-sets/{testSet}/edits': (request) => request.send({ basedOn: 1, put: [{ input: 'b', expected: 'b' }] }),
  'post /services/{service}/specs': (request) => request.send({ spec: SPEC }),
  'post /services/{service}/evaluations': (request) => request.send({}),
  'post /services/{service}/estimates': (request) => request.send({}),
  'post /eval-runs/{run}/estimates': (request) => request.send({ mode: 'judge-again' }),
  'put /usage/monthly-cap': (request) => request.send({ cap: { amount: 54321, currency: 'NOK' } }),
  'put /services/{service}/gate': (request) => request.send({ rules: [{ ...RULE, min: 0.1 }] }),
  'post /services/{service}/versions': (request, { specHash }) =>
    request.send({ specHash, override: { reason: 'OURS' } }),
  'post /services/{service}/versions/{version}/withdrawal': (request) => request.send({ reason: 'OURS' }),
  'get /test-sets/{testSet}/erasure-preview': (request) => request.query({ case: 'a' }),
  'post /test-sets/{testSet}/erasures': (request) =>
    world.untilIdle().then(() => request.send({ case: 'a', reason: 'OURS' })),
  'post /text-searches': (request) => request.send({ text: 'HIDDEN' }),
  'post /text-erasures': (request) => request.send({ text: 'Ingen', reason: 'OURS' }),
  'post /eval-runs/{run}/expiry': (request) => world.untilIdle().then(() => request.send({})),
  'post /eval-runs/{run}/review/steps': (request) => request.send({}),
  'post /eval-runs/{run}/labels': (request) => sendLabels(request, 'a,pass'),
  'post /eval-runs/{run}/labels/withdrawals': (request, { labels }) => request.send({ import: labels, reason: 'OURS' }),
  'post /eval-runs/{run}/cases': (request) => request.send({ case: 'a' }),
  'post /calibration-estimates': (request) => request.send({ judge: JUDGE_MODEL }),
  'post /calibration-runs': (request) => request.send({ judge: JUDGE_MODEL }),
  'put /services/{service}/optimiser': (request) => request.send({ enabled: false }),
  'post /services/{service}/optimisation-previews': (request) => request.send(TUNING),
  'post /services/{service}/optimisations': (request) => request.send(TUNING),
  'post /optimisations/{optimisation}/approve': (request) => request.send({}),
  'post /services/{service}/matrix-estimates': (request) => request.send(MATRIX),
  'post /services/{service}/matrices': async (request) => request.send(await world.untilIdle().then(confirmedMatrix)),
  'post /model-check-estimates': (request) => request.send(CHECK),
  'post /model-checks': async (request) => request.send(await confirmedCheck()),
  'post /model-releases': (request) => request.send({ model: CHECK.candidate, reason: 'Urgent' }),
  'post /services/{service}/gate/acceptances': (request) => request.send({ testSet: 'basics', reason: 'Sett.' }),
  'post /test-sets/{testSet}/variant-previews': (request) => request.send({ kinds: ['name'] }),
  'post /test-sets/{testSet}/variants': (request) => request.send({ kinds: ['name'] }),
  'post /test-sets/{testSet}/robustness': (request) => request.send({ languages: ['nb'] }),
  'post /services/{service}/gate/controls': (request) => request.send({}),
  'patch /services/{service}': (request) => request.send({ title: 'Annen', archived: false }),
  'patch /test-sets/{testSet}': (request) => request.send({ title: 'Annen', archived: false }),
  'put /test-sets/{testSet}/proposals/{proposal}': (request) => request.send({ decision: 'rejected' }),
  'post /test-sets/{testSet}/proposal-decisions': (request, { proposals }) =>
    request.send({ decision: 'accepted', proposals }),
  'post /test-sets/{testSet}/documents': (request) =>
    request.query({ filename: 'a.txt' }).type('application/octet-stream').send('Annet.'),
  'post /test-sets/{testSet}/drafting-previews': (request) => request.send({}),
  'post /test-sets/{testSet}/draftings': (request) => request.send({ cases: 1 }),
  'put /rubrics/{rubric}': (request) => request.send({ criteria: ['Annet'] }),
  'put /test-sets/{testSet}/defaults': (request) => request.send({ expected: { maxLix: 90 } }),
  'post /eval-runs/{run}/rubric-trials': (request) => request.send({ criteria: ['OURS'] }),
  'put /services/{service}/watch': (request) => request.send({ live: LIVE }),
  'post /services/{service}/live-answers': (request) => request.send({ answers: answersOf(1) }),
  'post /services/{service}/alarms/{alarm}/acknowledgement': (request) => request.send({ reason: 'OURS' }),
  'post /otlp/v1/traces': (request) => request.send({}),
  'post /otlp/v1/logs': (request) => request.send({}),
  'put /retention': (request) => request.send({ days: 30 }),
  'post /eval-runs/{run}/derived-runs': (request) => request.send({ mode: 'retry-errors' }),
};

function sendLabels(request, rows) {
  const query = { filename: 'a.csv', madeBy: 'people', source: 'OURS' };
  return request.query(query).type('application/octet-stream').send(`case,label\n${rows}`);
}

function firstEvent(response, done) {
  response.setEncoding('utf8').on('data', (text) => {
    if (!text.includes('{')) return;
    response.text = text;
    done(null, JSON.parse(text.slice(text.indexOf('{'))));
    response.on('error', () => {}).destroy();
  });
}

const USAGE = /"(usage|inputTokens|outputTokens|costs?|amount|currency|price)"|NOK|\b54321\b/;
const LEASE = /(?<!re)lease|heartbeat|takeovers/i;

/** OTLP has replies and errors of its own, and an export can be repeated without a key. */
const isOtlp = ({ path }) => path.includes('/otlp/');

const formatsOf = ({ parameters }) => parameters.find(({ name }) => name === 'format')?.schema.enum;

/** A download is walked once in each of its formats. */
const routes = () =>
  operations().flatMap((route) => formatsOf(route.operation)?.map((format) => ({ ...route, format })) ?? route);

let paths;

function operations() {
  paths ??= SwaggerModule.createDocument(world.host.app, new DocumentBuilder().build()).paths;
  const all = Object.entries(paths)
    .filter(([path]) => path.includes('{tenant}'))
    .flatMap(([path, byMethod]) =>
      Object.entries(byMethod).map(([method, operation]) => ({
        method,
        path: path.replace('/api/tenants/{tenant}', ''),
        operation,
      })),
    );
  // Reads go first, so that they see what was seeded.
  const rank = ({ method }) => ['get', 'post', 'put', 'patch', 'delete'].indexOf(method);
  return all.toSorted((a, b) => rank(a) - rank(b));
}

/** Every text of the tenant says OURS, and every text of its holdout says HIDDEN. */
async function seed() {
  world.answer = ({ input }) =>
    input.includes('error') ? { error: 'too-long' } : { text: input, usage: { input: 54321, output: 1 } };
  world.judge = (request) => judgeReply(request, ({ text }) => ({ verdict: 'fail', explanation: text }));
  const caseOf = (id, split, word) => ({
    id,
    split,
    tags: [word],
    input: `${word} ${id}`,
    expected: { contains: `${word}!`, criteria: word, rubrics: ['ours'], faithful: 'input', label: word },
  });
  await world.http('put', '/rubrics/ours').send({ criteria: ['OURS'] });
  const cases = [caseOf('a', 'open', 'OURS'), caseOf('b', 'holdout', 'HIDDEN'), caseOf('error', 'holdout', 'HIDDEN')];
  const { specHash } = await world.run(cases, { spec: { ...SPEC, instructions: 'OURS', uses: ['OURS'] } });
  await world.saveGate([RULE]);
  for (const path of ['/services/assistant', '/test-sets/basics'])
    await world.http('patch', path).send({ title: 'OURS' });
  await world.publish({ specHash, override: { reason: 'OURS' } });
  await world.http('post', '/services/assistant/versions/1/withdrawal').send({ reason: 'OURS' });
  await world.publish({ specHash, override: { reason: 'OURS' } });
  const { id: matrix } = (await world.http('post', '/services/assistant/matrices').send(await confirmedMatrix())).body;
  const { id: check } = (await world.http('post', '/model-checks').send(await confirmedCheck())).body;
  await world.untilIdle();
  const { id: run, evaluation } = await world.rerun();
  const [{ id: judge }] = (await world.http('get', `/eval-runs/${run}/provenance`)).body.judges;
  const { id: labels } = (await sendLabels(world.http('post', `/eval-runs/${run}/labels`), 'a,pass\nb,pass')).body;
  const optimisation = await seedOptimisation();
  return {
    ...(await seedProposals(world, 'OURS', 'HIDDEN')),
    ...(await seedWatch(world, 'OURS CITIZEN')),
    rubric: 'ours',
    matrix,
    check,
    optimisation,
    labels,
    service: 'assistant',
    testSet: 'basics',
    version: 1,
    specHash,
    run,
    evaluation,
    judge,
  };
}

let shared;

/** One seeded tenant for the tests that change nothing in it. */
async function seedOnce() {
  shared ??= { tenant: world.tenant, names: await seed() };
  world.tenant = shared.tenant;
  return shared.names;
}

async function seedOptimisation() {
  const { answer } = world;
  world.answer = planted;
  await optIn(world, splitCases(1, 8), TUNING.testSet);
  const { id } = await optimise(world, TUNING);
  await world.http('delete', `/services/assistant/test-sets/${TUNING.testSet}`);
  world.answer = answer;
  return id;
}

function call({ method, path, format }, names, { headers = {}, ...options } = {}) {
  const request = world.http(
    method,
    path.replace(/{(\w+)}/g, (_, name) => names[name]),
    options,
  );
  request.set(headers);
  if (format) return download(request.query({ format }));
  return (REQUESTS[`${method} ${path}`] ?? ((unchanged) => unchanged))(request, names);
}

async function download(request) {
  const { status, body } = await request.responseType('blob');
  const text = await textOfFile(body);
  return { status, text, body: status >= 400 && JSON.parse(text) };
}

afterEach(() => world.untilIdle());

test('every handler declares a permission and a response schema, and is in the OpenAPI document', () => {
  const reflector = world.host.get(Reflector);
  const handlers = world.host
    .get(DiscoveryService)
    .getControllers()
    .flatMap(({ metatype: { prototype } }) => Object.getOwnPropertyNames(prototype).map((name) => prototype[name]))
    .filter((handler) => reflector.get('method', handler) !== undefined);

  const lacking = (key) =>
    handlers.filter((handler) => !reflector.get(key, handler)).map((handler) => reflector.get('path', handler));

  // The portal's files and the caller's own session hold nothing of a tenant's. A download is made from other routes' views.
  const downloads = operations().filter(({ operation }) => formatsOf(operation));
  expect(lacking('class_serializer:options').filter((path) => !isOtlp({ path }))).toEqual([
    ...downloads.map(({ path }) => `tenants/:tenant${path.replace(/{(\w+)}/g, ':$1')}`),
    ['', 'index.html'],
    'assets/:name',
  ]);
  expect(lacking('swagger/apiExtension')).toEqual([['', 'index.html'], 'assets/:name', 'session']);
  expect(handlers).toHaveLength(operations().length + 3);
  expect(routes().filter(({ operation }) => !Permission.options.includes(operation['x-permission']))).toEqual([]);
});

test('every declared route is served, with the permission that it declares', () => {
  const served = operations().map(({ method, path, operation }) => [
    `${method.toUpperCase()} ${path.replace(/{(\w+)}/g, ':$1')}`,
    operation['x-permission'],
  ]);
  const declared = Object.entries(ROUTES).map(([key, { needs }]) => [key, needs]);
  expect(Object.fromEntries(declared)).toEqual({ ...Object.fromEntries(served), 'GET /session': 'sign-in' });
});

test('every route refuses a caller who has every permission but the one that it declares', async () => {
  const names = await seedOnce();
  for (const route of routes()) {
    const permissions = Permission.options.filter((each) => each !== route.operation['x-permission']);
    const { status, body } = await call(route, names, { permissions });
    expect([route.path, status, body.code]).toEqual([route.path, 403, isOtlp(route) ? 7 : 'permission-needed']);
  }
});

test("no route shows a tenant anything of another's, or changes it", async () => {
  const names = await seedOnce();
  const ours = () =>
    Promise.all(
      ['services', 'service_test_sets', 'service_versions', 'gates', 'test_set_versions', 'runs'].map((table) =>
        world.sql(`SELECT * FROM ${table} AS row ORDER BY row::text`),
      ),
    );
  const before = await ours();
  for (const route of routes()) {
    const { status, text } = await call(route, names, { tenant: `${world.tenant}-other` });
    expect([route.path, status < 500]).toEqual([route.path, true]);
    expect(text).not.toMatch(new RegExp(`OURS|HIDDEN|${names.run}|${names.specHash}`));
  }
  expect(await ours()).toEqual(before);
});

/** All that the routes give a caller in a new tenant, who has every permission but those named. */
async function shownWithout(...lacking) {
  const permissions = Permission.options.filter((each) => !lacking.includes(each));
  const names = await seed();
  const texts = [];
  for (const route of routes()) {
    const { status, text } = await call(route, names, { permissions });
    // The proposal is approved by the time that it would be rejected.
    const isRefused = /^\/scores$|\/reject$/.test(route.path) || lacking.includes(route.operation['x-permission']);
    expect([route.method, route.path, status < 300 || isRefused || text]).toEqual([route.method, route.path, true]);
    texts.push(text);
  }
  return texts.join('\n');
}

test('the routes show usage and holdout content to one who may see them, and never a lease', async () => {
  const shown = await shownWithout();
  expect([USAGE, /HIDDEN/, /CITIZEN/, LEASE].map((pattern) => pattern.test(shown))).toEqual([true, true, true, false]);
});

test("no route shows usage, holdout content or citizens' words to one who may see none of them", async () => {
  const shown = await shownWithout('view-usage', 'view-holdout', 'view-live');
  for (const pattern of [USAGE, /HIDDEN/, /CITIZEN/]) expect(shown).not.toMatch(pattern);
});

slowTest.each([
  ['usage', 'view-usage', USAGE],
  ['holdout content', 'view-holdout', /HIDDEN/],
  ["citizens' words", 'view-live', /CITIZEN/],
])('no route shows %s without %s', async (_, permission, pattern) => {
  expect(await shownWithout(permission)).not.toMatch(pattern);
});

test('every route that changes something does so once for an idempotency key, and says so in OpenAPI', async () => {
  const names = await seed();
  const entries = async () => (await world.sql('SELECT FROM audit_log')).length;
  const changing = operations().filter(
    ({ method, path }) => method !== 'get' && !isOtlp({ path }) && !/(estimates|previews|searches)$/.test(path),
  );
  const takesKey = ({ operation }) => operation.parameters.some(({ name }) => name === 'Idempotency-Key');
  expect(operations().filter(takesKey)).toEqual(changing);

  // The ticket is made up, and the proposal is approved by the time that it would be rejected.
  for (const route of changing.filter(({ path }) => !/^\/scores$|\/reject$/.test(path))) {
    const first = await call(route, names, { headers: { 'Idempotency-Key': route.path } });
    expect([route.path, first.status < 300 || first.text]).toEqual([route.path, true]);
    await world.untilIdle();
    const before = await entries();
    const { url, headers, data } = first.request.toJSON();
    const again = await world.http(route.method, url.split(world.tenant)[1]).set(headers).send(data);
    // A start gives its runs as they now stand, and an erasure takes its own reply with it.
    const isSame =
      (again.headers['idempotent-replayed'] ? again.text === first.text : again.body.id === (first.body.id ?? '')) ||
      (/erasures$|expiry$/.test(route.path) && again.body.code === 'already-done');
    // An optimisation writes entries of its own as it goes.
    const added = route.path.includes('optimisations') ? 0 : (await entries()) - before;
    expect([route.path, isSame || again.text, added]).toEqual([route.path, true, 0]);
  }
});

test.each(firstOrAll(['%00', 'not-a-real-one', '9'.repeat(30)]))(
  'no route answers 500 to %s in its path',
  async (value) => {
    const names = await seedOnce();
    for (const route of routes()) {
      for (const [, name] of route.path.matchAll(/{(\w+)}/g)) {
        const { status } = await call(route, { ...names, [name]: value });
        expect([route.path, name, status < 500]).toEqual([route.path, name, true]);
      }
      expect((await call(route, names, { tenant: value })).status).toBeLessThan(500);
    }
  },
);
