import supertest from 'supertest';
import { newDataFolder } from '../support/databases.ts';
import { slowTest } from '../support/exhaustive.ts';
import { Command, Project } from '../support/processes.ts';
import { eventually, JUDGE_MODEL } from '../support/world.ts';

const RUNS = '/api/tenants/tindvik/eval-runs';

let folder, demo, url;

beforeAll(async () => {
  folder = newDataFolder();
  demo = new Command(['demo', '--port', '0', '--data', folder]);
  url = await demo.address();
  await demo.until(() => demo.stdout.includes('Ctrl-C'));
});

const runsAt = async (address) => (await supertest(address).get(RUNS).query({ service: 'faq-search' })).body.items;

test('with no configuration it scores every case of both versions, and prints their metrics', async () => {
  const [improved, basic] = await runsAt(url);
  expect(improved.specHash).not.toBe(basic.specHash);
  expect(improved.counts.passed).toBeGreaterThan(basic.counts.passed);
  for (const { state, counts } of [basic, improved]) {
    expect({ state, scored: counts.passed + counts.failed }).toEqual({ state: 'completed', scored: 40 });
    expect(demo.stdout).toContain(`${counts.passed} of 40 passed`);
  }
});

test('the judge says that it is simulated wherever it shows, and gives its reasons in the language of the cases', async () => {
  const { items } = (await supertest(url).get(`${RUNS}/${(await runsAt(url))[0].id}/attempts`)).body;
  expect(items.flatMap(({ scores }) => scores).find(({ judge }) => judge)).toMatchObject({
    judge: { simulated: true },
    criteria: [{ explanation: expect.stringMatching(/^Simulert: /) }],
  });
  expect((await runsAt(url))[0].judges).toMatchObject([{ simulated: true }]);
  expect(demo.stdout).toContain('Judge: simulated-judge (simulated');
});

test('it opens on the portal, with a published version and a better draft', async () => {
  await supertest(url).get('/').expect(200).expect('content-type', /html/);
  const { body } = await supertest(url).get('/api/tenants/tindvik/overview');
  expect(body.services).toMatchObject([
    { published: { version: 1 }, draft: { verdict: expect.any(String) } },
    { service: 'simulated-assistant' },
    { service: 'simulated-search-in-use' },
    { service: 'simulated-writer' },
  ]);
  expect(body.services[0].draft.specHash).not.toBe(body.services[0].published.specHash);
});

test('its search in use degrades, the alarm goes off, and both say that they are simulated', async () => {
  const read = async (path) =>
    (await supertest(url).get(`/api/tenants/tindvik/services/simulated-search-in-use/${path}`)).body;
  await eventually(async () => (await read('watch')).waiting === 0);
  const [{ items }, { live, marks }] = [await read('alarms'), await read('watch/history')];
  expect(items).toMatchObject([{ kind: 'live-fell', simulated: true, endedAt: null }]);
  expect([live.length > 20, live.every(({ simulated }) => simulated)]).toEqual([true, true]);
  expect(marks.map(({ kind }) => kind)).toEqual(['released', 'live-fell']);
});

test('a figure that the simulated writer invents is caught, also where the judge overlooks it', async () => {
  const [run] = (await supertest(url).get(RUNS).query({ service: 'simulated-writer' })).body.items;
  const [attempt] = (await supertest(url).get(`${RUNS}/${run.id}/attempts?case=barnehagepris`)).body.items;
  expect(attempt.outcome).toBe('failed');
  expect(Object.fromEntries(attempt.scores.map((score) => [score.evaluator, score]))).toMatchObject({
    figures: { passed: false, found: { text: expect.stringContaining('1 300') } },
    'judge:faithful': { passed: true },
  });
  expect(run.sourceFailures).toEqual({ notFound: 0, misused: run.counts.failed });
});

test('a simulated model drafts cases from its document, says that it is simulated, and has its invented quotes dropped', async () => {
  const set = '/api/tenants/tindvik/test-sets/fra-dokumenter';
  await supertest(url).post(`${set}/draftings`).send({ cases: 20 }).expect(202);
  let task;
  await eventually(async () => (task = (await supertest(url).get(`${set}/proposal-tasks`)).body.items[0]).endedAt);
  expect(task).toMatchObject({
    state: 'completed',
    simulated: true,
    dropped: expect.arrayContaining([{ cause: 'quote', count: expect.any(Number) }]),
  });
  const { items } = (await supertest(url).get(`${set}/proposals`)).body;
  expect(items.length).toBeGreaterThan(10);
  expect(items[0].case.origin).toMatchObject({ model: 'simulated-model', simulated: true });
});

test('its labels are shown as model-labelled, with a disagreement to look at, and calibrate nothing', async () => {
  expect((await supertest(url).get('/api/tenants/tindvik/judges')).body.items).toMatchObject([
    { calibration: { status: 'uncalibrated', labels: 0 }, modelLabelled: { labels: 14 } },
  ]);
  const { body } = await supertest(url).get(`${RUNS}/${(await runsAt(url))[0].id}/labels?only=disagreements`);
  expect(body.items).toMatchObject([{ case: 'vannmaler-glemt', labels: [{ verdict: 'pass', madeBy: 'model' }] }]);
});

test('a visitor switches between roles, and another agency sees nothing', async () => {
  const visitor = supertest.agent(url);
  const { accounts } = (await visitor.get('/api/session')).body;
  const sessions = [];
  for (const account of accounts) {
    await visitor.get(account.url).expect(303);
    sessions.push((await visitor.get('/api/session')).body);
  }
  expect(
    sessions.map(({ tenant, permissions }) => [tenant, permissions.includes('publish'), permissions.includes('run')]),
  ).toEqual([
    ['tindvik', true, true],
    ['tindvik', false, true],
    ['tindvik', false, false],
    ['nabovik', true, true],
  ]);
  await visitor.get(RUNS).expect(403);
});

test.each([
  [{ host: 'localhost:8000' }, 200],
  [{ host: '[::1]:8000', origin: 'http://[::1]:8000' }, 200],
  [{ host: 'other.example' }, 403],
  [{ host: 'localhost.other.example', origin: 'http://localhost.other.example' }, 403],
  [{ origin: 'https://other.example' }, 403],
  [{ host: 'localhost:8000', origin: 'http://localhost:9000' }, 403],
  [{ origin: 'null' }, 403],
])('a request with %j gives %i', async (headers, status) => {
  await supertest(url).get(RUNS).set(headers).expect(status);
});

slowTest('it picks another port when its own is taken, and uses the judges that are configured', async () => {
  const project = await Project.create({ folder: newDataFolder() });
  const second = project.start('demo', '--port', new URL(url).port);
  const address = await second.address();
  expect(address).not.toBe(url);
  expect((await runsAt(address))[0].judges).toMatchObject([{ model: JUDGE_MODEL, simulated: false }]);
  expect(project.calls).toBeGreaterThan(0);
  expect(second.stdout).not.toContain('simulated');
});

test('it stops cleanly, and works a second time on the same folder', async () => {
  expect(await demo.kill('SIGINT')).toMatchObject({ code: 0, stderr: '' });
  demo = new Command(['demo', '--port', '0', '--data', folder]);
  url = await demo.address();
  const counts = (await runsAt(url)).map((run) => run.counts);
  expect(counts.slice(0, 2)).toEqual(counts.slice(2));
});

slowTest('the optimiser finds the flaw in the simulated assistant, and says that it is simulated', async () => {
  const own = new Command(['demo', '--port', '0', '--data', newDataFolder()]);
  const api = supertest(`${await own.address()}/api/tenants/tindvik`);
  let { body } = await api.post('/services/simulated-assistant/optimisations').send({ testSet: 'hele-svar' });
  await eventually(async () => ({ body } = await api.get(`/optimisations/${body.id}`)).body.state !== 'running');
  expect(body).toMatchObject({ conclusion: 'better', simulated: true });
});

test('it has variants to run, a simulated model that writes more, and robustness cases that wait', async () => {
  const api = supertest(`${url}/api/tenants/tindvik`);
  const ended = async (path) => {
    let body;
    await eventually(async () => (body = (await api.get(path)).body).endedAt);
    return body;
  };
  const { task } = (await api.post('/test-sets/likebehandling/variants').send({ kinds: ['nynorsk'] })).body;
  expect(await ended(`/proposal-tasks/${task.id}`)).toMatchObject({ state: 'completed', simulated: true, failed: 0 });
  const { items } = (await api.get('/proposals')).body;
  expect(items.slice(-3, -1).map(({ testSet, counts }) => [testSet, counts.waiting > 10])).toEqual([
    ['likebehandling', true],
    ['robusthet', true],
  ]);

  const { id } = (await api.post('/services/faq-search/eval-runs').send({ testSet: 'likebehandling' })).body;
  await ended(`/eval-runs/${id}`);
  const { kinds, items: pairs } = (await api.get(`/eval-runs/${id}/parity`)).body;
  expect(kinds.map(({ variant }) => variant)).toEqual(['lower-case', 'no-aeoa', 'typos']);
  expect(pairs.length).toBeGreaterThan(0);
});
