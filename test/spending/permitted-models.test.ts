import { problemsWithSettings } from '#rules';
import { TestHost } from '#testing';
import { Configuration } from '../../libs/platform/setup/index.ts';
import { hostModule } from '../support/host-module.ts';
import {
  checkedCases,
  eventually,
  JUDGE_MODEL,
  judgedCases,
  SERVICE_MODEL,
  SPEC,
  times,
  useWorld,
} from '../support/world.ts';
import { refusalOf } from './support.ts';

const script = {};
const PERMITTED = [SERVICE_MODEL, 'mistral-large'];
const world = useWorld((settings) => ({
  ...settings,
  judges: [JUDGE_MODEL, 'mistral-large'],
  tenantDefaults: { models: PERMITTED },
  tenants: { wider: { models: [...PERMITTED, JUDGE_MODEL] } },
  imports: [hostModule(script)],
}));
beforeEach(() => Object.assign(script, { description: {}, invoke: ({ input }) => input }));

const NOT_PERMITTED = ['cannot-run', 'spending.not-permitted'];
const modelsCalled = () =>
  [...new Set(world.provider.requests.map(({ model }) => model))].toSorted((a, b) => a.localeCompare(b));

test.each([[{ model: 'gpt-6-sol' }], [{ ...SPEC, fallbacks: ['gpt-6-sol'] }], [{ kind: 'own' }]])(
  '%j, which may answer with a model that is not permitted, is refused',
  async (spec) => {
    script.description = { models: ['gpt-6-sol'] };
    expect(await refusalOf(world.start(checkedCases(1), { spec }))).toEqual(NOT_PERMITTED);
  },
);

test("the judge is picked among the tenant's own, and no other can be named", async () => {
  expect((await world.run(judgedCases(1))).judges).toMatchObject([{ model: 'mistral-large' }]);
  expect(await refusalOf(world.rerun({ judge: JUDGE_MODEL }))).toEqual(['cannot-run', 'setup.unknown-judge']);
  world.tenant = 'wider';
  expect((await world.run(judgedCases(1))).judges).toMatchObject([{ model: JUDGE_MODEL }]);
});

test('the catalogue, the choice of judges and diagnostics know only of the permitted models', async () => {
  await world.saveDraft();
  const replies = [
    await world.http('get', '/catalogue'),
    await world.http('get', '/services/assistant/judges'),
    await world.http('post', '/diagnoses'),
  ];
  for (const { text } of replies)
    expect([/mistral-large/.test(text), /claude|gpt-6-sol/.test(text)]).toEqual([true, false]);
  expect(modelsCalled()).toEqual(PERMITTED);
});

test('a service that calls an undeclared model which is not permitted is stopped', async () => {
  script.invoke = ({ input }, task) => (task.reportCall({ model: 'gpt-6-sol' }), input);
  const run = await world.run(checkedCases(9), { spec: { kind: 'own' }, concurrency: 1 });
  expect([run.stop.code, run.counts.cancelled]).toEqual(['model-not-permitted', 8]);
});

test("a host's judge that delivers a score from a model which is not permitted ends the wait", async () => {
  const tickets = [];
  script.evaluate = ({ ticket }) => (tickets.push(ticket), 'pending');
  const started = await world.start(times(2, (n) => ({ input: `q${n}`, expected: { checks: { 'own-check': {} } } })));
  await eventually(async () => (await world.runs.get(world.caller, started.id)).state === 'waiting-for-scores');

  const calls = [{ model: JUDGE_MODEL, usage: { input: 1, output: 1 } }];
  await world
    .http('post', '/scores')
    .send({ ticket: tickets[0], result: { passed: true }, calls })
    .expect(200);
  expect((await world.runs.get(world.caller, started.id)).stop?.code).toBe('model-not-permitted');
  expect(await world.wait(started)).toMatchObject({ state: 'interrupted', usage: { judges: { calls: 1 } } });
});

test.each([
  ['model', { models: ['mistral-large'] }],
  ['judge', { models: [SERVICE_MODEL] }],
])(
  'a run that was started before its %s was withdrawn makes no more calls, nor does one derived from it',
  async (_, tenantDefaults) => {
    world.answer = ({ input }) => ({ text: input, delayMs: 30 });
    const started = await world.start(judgedCases(500), { concurrency: 1 });
    await eventually(() => world.provider.requests.length > 0);
    await world.host.close();
    world.provider.requests.length = 0;
    world.host = await TestHost.start({ ...world.options, tenantDefaults });

    expect(await world.wait(started)).toMatchObject({ state: 'interrupted', stop: { code: 'model-not-permitted' } });
    expect(await refusalOf(world.derive(started, 'resume'))).toContain('cannot-run');
    expect(modelsCalled()).toEqual([]);
    await world.restart();
  },
);

test.each([
  ['gpt-6-sol', 'setup.unknown-judge'],
  [JUDGE_MODEL, 'spending.judge-not-among-models'],
])('a policy cannot name %s as a judge', (judge, code) => {
  expect(
    problemsWithSettings({ ...world.host.get(Configuration).settings, tenants: { a: { judges: [judge] } } }),
  ).toMatchObject([{ code }]);
});
