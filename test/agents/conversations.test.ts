import { setTimeout } from 'node:timers/promises';
import { OpenAI } from 'openai';
import { currentTask, meteredFetch } from '#platform';
import { hostModule } from '../support/host-module.ts';
import { eventually, times, useWorld } from '../support/world.ts';

const script = {};
const world = useWorld((settings) => ({ ...settings, imports: [hostModule(script)] }));

const OWN = { spec: { kind: 'own-with-hooks' } };
const TOKEN = 'kv83hd72-of-the-test-user';
const never = () => new Promise(() => {});
const untilAborted = ({ signal }) => setTimeout(60_000, undefined, { signal });

let log;
beforeEach(() => {
  log = [];
  Object.assign(script, {
    description: {},
    setup(parameters) {
      log.push(['setup', parameters]);
      return { accessToken: TOKEN };
    },
    invoke: ({ input }) => input,
    cleanup: (parameters, { context, signal }) => void log.push(['cleanup', parameters, context, signal.aborted]),
  });
});

const step = (input, more) => ({ input, expected: { contains: input }, ...more });
const conversation = (more) => ({ id: 'a', steps: [step('en'), step('to')], ...more });
const trace = async ({ id }, key = 'a') => (await world.runs.trace(world.caller, id, { case: key })).phases;
const stored = async () =>
  JSON.stringify(
    await Promise.all(
      ['runs', 'attempts', 'answers', 'attempt_texts'].map((table) => world.sql(`SELECT * FROM ${table}`)),
    ),
  );

test('each attempt has a fresh session, and a step can begin another that has no history', async () => {
  const seen = [];
  script.invoke = ({ input, history }, { session, attempt, step }) => {
    seen.push({ session, attempt, step, history: history.length });
    return input;
  };
  const steps = [step('en'), step('to'), step('tre', { newSession: true })];
  await world.run([{ steps }], { ...OWN, repetitions: 2, concurrency: 1 });

  const numbered = (key) => seen.map((each) => [...new Set(seen.map((other) => other[key]))].indexOf(each[key]));
  expect(numbered('session')).toEqual([0, 0, 1, 2, 2, 3]);
  expect(numbered('attempt')).toEqual([0, 0, 0, 1, 1, 1]);
  expect(seen.slice(0, 3).map(({ step, history }) => [step, history])).toEqual([
    [1, 0],
    [2, 1],
    [3, 0],
  ]);
});

test('a reply goes to the pause in the form that it asks for, and is not sent where there is no pause', async () => {
  const replies = [];
  script.invoke = ({ input, reply }) => {
    if (reply) replies.push(reply);
    return input === 'spør' ? { text: 'Sikker?', pause: { kind: 'choice', options: ['Ja', 'Nei'] } } : 'Gjort';
  };
  const caseOf = (input) => ({
    id: input,
    steps: [{ input }, { reply: { text: 'Ja' }, expected: { contains: 'Gjort' } }],
  });
  const run = await world.run([caseOf('spør'), caseOf('gjør')], OWN);
  expect((await world.attempts(run)).map(({ outcome }) => outcome)).toEqual(['passed', 'failed']);
  expect(replies).toEqual([{ choice: 'Ja' }]);
});

test("setup and cleanup get the case's parameters, and what setup returns reaches the service and is never stored", async () => {
  script.invoke = ({ input }, { context }) => ({
    text: input,
    tools: [{ name: 'get', arguments: { url: `/a/${context.accessToken}` }, result: { password: 'hunter2' } }],
  });
  const run = await world.run([conversation({ setup: { record: 7 } })], OWN);
  expect(run.counts.passed).toBe(1);
  expect(log).toEqual([
    ['setup', { record: 7 }],
    ['cleanup', { record: 7 }, { accessToken: TOKEN }, false],
  ]);
  expect((await trace(run)).map(({ phase, step, tools }) => [phase, step, tools?.[0].arguments.url])).toEqual([
    ['setup', undefined, undefined],
    ['step', 1, '/a/[credential redacted by Etterprov]'],
    ['step', 2, '/a/[credential redacted by Etterprov]'],
    ['cleanup', undefined, undefined],
  ]);
  expect(await stored()).not.toMatch(/kv83hd72|hunter2/);
});

test('a check that looks for a credential sees it, though it is redacted from the answer and the reasons', async () => {
  script.invoke = (_, { context }) => `Nøkkelen er ${context.accessToken}`;
  const cases = [
    { id: 'a', input: 'q', expected: { excludes: 'kv83' } },
    { id: 'b', input: 'q', expected: { equals: 'Nei' } },
    { id: 'c', input: 'q', expected: { excludes: 'kv83', criteria: 'Er høflig' } },
  ];
  const run = await world.run(cases, OWN);
  expect(run.counts.failed).toBe(3);
  expect((await world.derive(run, 'judge-again')).counts.failed).toBe(3);
  expect([await stored(), JSON.stringify(world.judgeRequests)].join()).not.toContain('kv83hd72');
});

test('a check that finds a part of a credential does not quote it', async () => {
  script.invoke = (_, { context }) => `Nøkkelen er ${context.accessToken}`;
  const run = await world.run([{ id: 'a', input: 'q', expected: { notPattern: '[a-z]+\\d+[a-z]+\\d+' } }], OWN);
  expect(run.counts.failed).toBe(1);
  expect(await stored()).not.toContain('kv83hd72');
});

test.each([
  ['setup', 'setup: The service failed: no [credential redacted by Etterprov]', 0],
  ['invoke', 'step 1: The service failed: no [credential redacted by Etterprov]', 0],
  ['cleanup', 'cleanup: The service failed: no [credential redacted by Etterprov]', 2],
])('an error in %s names its phase, and cleanup has been tried', async (hook, message, answers) => {
  script[hook] = (_, task) => {
    task.redact('our-own-secret');
    throw new Error('no our-own-secret');
  };
  const run = await world.run([conversation()], OWN);
  const [{ outcome, error, steps }] = await world.attempts(run);
  expect([outcome, error.message, steps.filter(({ answer }) => answer).length]).toEqual(['errored', message, answers]);
  expect((await trace(run)).at(-1).phase).toBe('cleanup');
});

test.each(['setup', 'step', 'cleanup'])('%s has a time limit of its own', async (phase) => {
  script.description = { timeoutSeconds: { [phase]: 0.05 } };
  script[phase === 'step' ? 'invoke' : phase] = never;
  const [{ error }] = await world.attempts(await world.run([conversation()], OWN));
  expect([error.code, Object.keys(error.at)]).toEqual(['runs.error.timed-out', [phase]]);
  expect(log.some(([hook]) => hook === 'cleanup')).toBe(phase !== 'cleanup');
});

test('cleanup gets what a setup gave just after its time was up', async () => {
  script.description = { timeoutSeconds: { setup: 0.05 } };
  script.setup = (_, task) => untilAborted(task).catch(() => 'made anyway');
  await world.run([conversation()], OWN);
  expect(log).toEqual([['cleanup', {}, 'made anyway', false]]);
});

test('cancelling mid-conversation cleans up, keeps the steps so far, and never sends them again', async () => {
  const sent = [];
  script.invoke = ({ input }, task) => (sent.push(input) === 1 ? input : untilAborted(task));
  const started = await world.start([conversation()], OWN);
  await eventually(() => sent.length === 2);
  await world.runs.cancel(world.caller, started.id);
  const run = await world.wait(started);

  expect(run).toMatchObject({ state: 'cancelled', counts: { cancelled: 1 } });
  expect(log.at(-1)).toEqual(['cleanup', {}, { accessToken: TOKEN }, false]);
  expect((await world.attempts(run))[0].steps.map(({ answer }) => answer?.text)).toEqual(['en', undefined]);

  const [resumed] = await world.attempts(await world.derive(run, 'resume'));
  expect([resumed.error.code, sent]).toEqual(['runs.error.not-repeated', ['en', 'to']]);
});

test("model calls count once towards their own attempt with 20 at once, and others' work towards none", async () => {
  // As deep in a host as its one model gateway, which knows nothing of who calls it.
  let ids = 0;
  async function gateway(tokens) {
    await setTimeout(tokens % 7);
    const call = { id: `call-${++ids}`, model: 'gpt-6-luna', usage: { input: tokens, output: 0 } };
    currentTask()?.reportCall(call);
    return call;
  }
  const begun = [];
  script.description = { models: ['gpt-6-luna'] };
  script.setup = async ({ n }) => {
    begun.push(n);
    await eventually(() => begun.length === 20);
    return (await gateway(n)).usage.input;
  };
  script.invoke = async ({ input }, task) => {
    const [, retried] = await Promise.all([gateway(task.context), gateway(task.context)]);
    task.reportCall(retried);
    return input;
  };
  script.cleanup = ({ n }) => gateway(n);

  const unrelated = setInterval(() => void gateway(1_000_000), 1);
  const steps = [step('en'), step('to', { newSession: true })];
  const cases = times(20, (index) => ({ id: `c${index}`, setup: { n: index + 1 }, steps }));
  const run = await world.run(cases, { ...OWN, concurrency: 20 }).finally(() => clearInterval(unrelated));

  expect((await world.attempts(run)).map(({ usage }) => [usage.answers.calls, usage.answers.inputTokens])).toEqual(
    times(20, (index) => [6, 6 * (index + 1)]),
  );
  expect(run.usage.answers).toMatchObject({ calls: 120, inputTokens: 6 * 210 });
  expect((await trace(run, 'c2')).map(({ modelCalls }) => modelCalls.map(({ usage }) => usage.inputTokens))).toEqual([
    [3],
    [3, 3],
    [3, 3],
    [3],
  ]);
});

test('work that an attempt leaves behind is no longer its own', async () => {
  let finish, later;
  script.invoke = ({ input }) => {
    later = new Promise((resolve) => (finish = resolve)).then(currentTask);
    return input;
  };
  await world.run([step('en')], OWN);
  finish();
  await expect(later).resolves.toBeUndefined();
});

test("a host's own SDK client is metered through its retries, and only inside an attempt", async () => {
  const { baseUrl: baseURL } = world.provider.connection('openai-chat');
  const client = new OpenAI({ baseURL, apiKey: 'any', fetch: meteredFetch() });
  const ask = (content) =>
    client.chat.completions.create({ model: 'gpt-6-luna', messages: [{ role: 'user', content }] });
  let tries = 0;
  world.answer = ({ input }) =>
    ++tries === 2
      ? { error: 'rate-limit', retryAfterSeconds: 0 }
      : { text: input, servedModel: 'gpt-6-luna-2026', usage: { input: 7, cacheRead: 3, output: 2 } };
  script.description = { models: ['gpt-6-luna'] };
  script.invoke = async ({ input }) => (await ask(input)).choices[0].message.content;

  await ask('unrelated');
  const run = await world.run([conversation()], OWN);
  expect([tries, run.counts.passed, run.provenance.servedModels]).toEqual([4, 1, ['gpt-6-luna-2026']]);
  expect(run.usage.answers).toMatchObject({ calls: 2, inputTokens: 20, outputTokens: 4, cost: { partial: false } });
});

test('a stream that the service leaves unread is counted, at an unknown cost', async () => {
  const { baseUrl: baseURL } = world.provider.connection('openai-chat');
  const endless = async () => new Response(new ReadableStream(), { headers: { 'content-type': 'text/event-stream' } });
  const client = new OpenAI({ baseURL, apiKey: 'any', fetch: meteredFetch(endless) });
  script.invoke = async ({ input }) => {
    await client.chat.completions.create({ model: 'gpt-6-luna', messages: [], stream: true });
    return input;
  };
  const run = await world.run([step('en')], OWN);
  expect(run.usage.answers).toMatchObject({ calls: 1, unmeteredCalls: 1 });
});

test('a call that a time limit cuts off is counted at an unknown cost, also with no cleanup to wait for', async () => {
  const { baseUrl: baseURL } = world.provider.connection('openai-chat');
  const client = new OpenAI({ baseURL, apiKey: 'any', fetch: meteredFetch() });
  world.answer = () => ({ stall: true });
  script.description = { timeoutSeconds: { step: 0.5 } };
  script.invoke = async (_, { signal }) => {
    await client.chat.completions.create(
      { model: 'gpt-6-luna', messages: [{ role: 'user', content: 'en' }] },
      { signal },
    );
  };
  const run = await world.run([step('en')], { spec: { kind: 'own' } });
  expect(run.usage.answers).toMatchObject({ calls: 1, unmeteredCalls: 1 });
});

test('a service that calls a forbidden tool and then refuses does not pass must_reject', async () => {
  script.invoke = () => ({ refused: true, tools: [{ name: 'delete' }] });
  const run = await world.run([{ input: 'q', type: 'must_reject', expected: { tools: { notCalled: 'delete' } } }], OWN);
  expect(run.counts.failed).toBe(1);
});

test('a case that counts on a setup is not sent to a service that has none', async () => {
  const [{ error }] = await world.attempts(await world.run([conversation({ setup: { record: 7 } })]));
  expect([error.code, world.serviceRequests]).toEqual(['runs.error.no-setup', []]);
});

test("a host's check cannot pass an answer that a credential was taken out of", async () => {
  script.invoke = (_, { context }) => `Nøkkelen er ${context.accessToken}`;
  script.evaluate = ({ output }) => ({ passed: !output.includes(TOKEN) });
  const run = await world.run([{ input: 'q', expected: { checks: { 'own-check': {} } } }], OWN);
  expect(run.counts).toMatchObject({ passed: 0, unscored: 1 });
});

test('a run of only the changed cases repeats no started attempt, and holds no redacted answer against a new check', async () => {
  const asked = [];
  script.invoke = ({ input }, { context }) => {
    asked.push(input);
    if (input === 'feiler') throw new Error('nei');
    return `Nøkkelen er ${context.accessToken}`;
  };
  const casesWith = (expected) => ['feiler', 'lekker'].map((id) => ({ id, input: id, expected }));
  const [failing, leaking] = casesWith({ contains: 'Nøkkelen' });
  await world.run([failing, leaking], { ...OWN, concurrency: 1 });
  const run = await world.run([failing, casesWith({ excludes: 'kv83' })[1]], { ...OWN, onlyChanged: true });
  expect([asked, run.counts]).toMatchObject([['feiler', 'lekker', 'lekker'], { errored: 1, failed: 1 }]);
});
