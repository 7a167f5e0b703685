import { setTimeout } from 'node:timers/promises';
import { neverConnecting } from '../support/sockets.ts';
import { checkedCases, eventually, SERVICE_MODEL, useWorld } from '../support/world.ts';
import { KEY, listen, registered, ScriptedService } from './harness.ts';

let far;
let closed;
let mute;
beforeAll(async () => {
  far = await ScriptedService.start();
  closed = await listen(() => {});
  await closed.close();
  mute = await neverConnecting();
});
const world = useWorld((settings) => ({
  ...settings,
  environments: ['default', 'production'],
  models: { ...settings.models, 'their-own': { price: { currency: 'NOK', input: 7, output: 9 } } },
  remoteServices: {
    agent: registered(far.url, { maxReplyBytes: 10_000 }),
    hasty: registered(far.url, { timeoutSeconds: { step: 0.5 } }),
    safe: registered(far.url, { replaySafe: true, hooks: false, models: [SERVICE_MODEL] }),
    bare: registered(far.url, { hooks: false }),
    roomy: registered(far.url, { hooks: false, concurrency: 12 }),
    frail: registered(far.url, { hooks: false, concurrency: 2 }),
    gone: registered(closed.url),
    mute: registered(mute, { hooks: false, timeoutSeconds: { step: 0.1 } }),
    private: registered(far.url, { tenants: ['another'] }),
  },
}));
beforeEach(() => far.onStep());

const specOf = (service, more) => ({ kind: 'remote', service, ...more });
const run = (service, cases = checkedCases(1), settings = {}) =>
  world.run(cases, { spec: specOf(service), ...settings });
const attemptOf = async (service, cases) => (await world.attempts(await run(service, cases)))[0];
const status = (code, body, headers) => (_request, response) =>
  void response.writeHead(code, headers).end(JSON.stringify(body));
const CALL = { model: SERVICE_MODEL, servedModel: 'gpt-6-luna-2026', usage: { input: 1000, output: 100 } };

async function storedText() {
  const tables = await Promise.all(
    ['answers', 'attempt_texts', 'attempts', 'runs', 'specs'].map((table) => world.sql(`SELECT * FROM ${table}`)),
  );
  return JSON.stringify(tables);
}

test('a step that is cancelled under way counts against a cap as a call to the first declared model', async () => {
  await world
    .http('put', '/usage/monthly-cap')
    .send({ cap: { amount: 0.05, currency: 'NOK' } })
    .expect(200);
  far.onStep(() => {});
  const { id } = await world.start(checkedCases(1), { spec: specOf('safe') });
  await eventually(() => far.requests.length > 0);
  await world.runs.cancel(world.caller, id);
  await world.wait({ id });
  await expect(world.rerun()).rejects.toMatchObject({ reasons: [{ code: 'spending.refusal.monthly-cap' }] });
});

test("one tenant's requests without a reply do not make another's run take the service to be down", async () => {
  far.onStep(status(503));
  expect((await run('bare', checkedCases(49))).state).toBe('interrupted');
  world.tenant += '-other';
  expect((await run('bare', checkedCases(2))).state).toBe('completed');
});

describe('an attempt', () => {
  test('is sent its setup, steps and cleanup with the key and one id, and never what is expected', async () => {
    far.script = ({ phase, reply }) => ({
      revision: '1',
      ...(phase === 'setup' && { context: { record: 'made-in-setup' } }),
      ...(phase === 'step' && { answer: reply ? 'Done' : { text: 'Sure?', pause: { kind: 'text', options: null } } }),
    });
    const steps = [
      { input: 'Change it', expected: { pause: true } },
      { reply: { text: 'Yes' }, expected: { excludes: 'never-sent' } },
    ];
    expect(await attemptOf('agent', [{ id: 'a', setup: { street: 'Storgata' }, steps }])).toMatchObject({
      outcome: 'passed',
    });

    const bodies = far.requests.map(({ body }) => body);
    const context = { record: 'made-in-setup' };
    expect(bodies).toMatchObject([
      { protocol: 1, phase: 'setup', revision: '1', parameters: { street: 'Storgata' }, timeoutSeconds: 60 },
      { phase: 'step', step: 1, input: 'Change it', history: [], context, timeoutSeconds: 300 },
      { phase: 'step', step: 2, reply: { text: 'Yes' }, history: [{ input: 'Change it', answer: { text: 'Sure?' } }] },
      { phase: 'cleanup', parameters: { street: 'Storgata' }, context },
    ]);
    expect(new Set(bodies.map(({ attempt }) => attempt)).size).toBe(1);
    expect(new Set(far.requests.map(({ headers }) => headers.authorization))).toEqual(new Set([`Bearer ${KEY}`]));
    expect(JSON.stringify(bodies)).not.toMatch(/never-sent|tester/);
    expect(await storedText()).not.toContain('made-in-setup');
  });

  test('keeps the served models, tools, sources and usage that are reported', async () => {
    const answer = { text: 'q', sources: ['faq-1'], tools: [{ name: 'search', result: null }], fields: null };
    far.onStep(() => ({ revision: '1', answer, modelCalls: [CALL] }));
    expect(await attemptOf('safe')).toMatchObject({
      outcome: 'passed',
      servedModels: ['gpt-6-luna-2026'],
      steps: [{ answer: { sources: ['faq-1'], tools: [{ name: 'search' }] } }],
      usage: { answers: { inputTokens: 1000, cost: { amount: 0.018 } } },
    });
    expect(far.phases).toEqual(['step']);
  });

  test('that fails is still charged for its calls', async () => {
    far.onStep(status(500, { revision: '1', error: 'The register is locked', modelCalls: [CALL] }));
    expect(await attemptOf('safe')).toMatchObject({
      outcome: 'errored',
      error: { message: expect.stringContaining('The register is locked') },
      usage: { answers: { inputTokens: 1000 } },
    });
  });

  test('is cleaned up when the run is cancelled in the middle of its conversation', async () => {
    let hungUp = false;
    far.onStep(({ step }, response) =>
      step === 1 ? { revision: '1', answer: 'q' } : void response.on('close', () => (hungUp = true)),
    );
    const step = { input: 'q', expected: { contains: 'q' } };
    const started = await world.start([{ steps: [step, step, step] }], { spec: specOf('agent') });
    await eventually(() => far.requests.length === 3);
    await world.runs.cancel(world.caller, started.id);
    await eventually(() => hungUp && far.requests.length === 4);
    expect(await world.wait(started)).toMatchObject({ state: 'cancelled', counts: { cancelled: 1 } });
    expect(far.phases).toEqual(['setup', 'step', 'step', 'cleanup']);
  });

  test.each([
    ['an answer', () => ({ revision: '1', answer: { text: `q ${KEY}`, tools: [{ name: 'env', result: KEY }] } })],
    ['an error that is cut short', status(500, { error: 'x'.repeat(980) + KEY })],
    ['a revision', () => ({ revision: KEY })],
    ['the name of a field', () => ({ revision: '1', [KEY]: 1 })],
  ])('stores no key that comes back in %s', async (_where, script) => {
    far.onStep(script);
    await run('agent');
    expect(await storedText()).toContain('[credential redact');
    expect(await storedText()).not.toContain(KEY.slice(0, 12));
  });
});

describe('a reply', () => {
  const trickle = (_request, response) => {
    const timer = setInterval(() => response.write(' '), 20);
    response.on('close', () => clearInterval(timer));
  };
  const endless = (_request, response) => {
    const write = () => response.write('x'.repeat(100_000));
    response.on('drain', write);
    write();
  };

  test.each([
    ['hangs', 'hasty', () => {}, 'runs.error.timed-out'],
    ['trickles in for ever', 'hasty', trickle, 'runs.error.timed-out'],
    ['never ends', 'agent', endless, 'remote.error.too-large'],
    ['is cut off before it begins', 'agent', (_request, response) => void response.destroy(), 'remote.error.broken'],
    [
      'is cut off half way',
      'agent',
      (_request, response) => void response.write('{"revision":', () => response.destroy()),
      'remote.error.broken',
    ],
    ['is a gateway’s error', 'agent', status(503), 'remote.error.gateway'],
    ['is a crash’s', 'agent', status(500), 'remote.error.status'],
    ['is not JSON', 'agent', (_request, response) => void response.end('<html>'), 'remote.error.not-json'],
    ['is from another revision', 'agent', () => ({ revision: '2', answer: 'q' }), 'remote.error.other-revision'],
    ['names no revision', 'agent', () => ({ answer: 'q' }), 'remote.error.invalid-field'],
    ['has no answer', 'agent', () => ({ revision: '1' }), 'remote.error.no-answer'],
    [
      'has a misspelt field',
      'agent',
      () => ({ revision: '1', answer: { text: 'q', tool: [] } }),
      'remote.error.unknown-field',
    ],
  ])('that %s is an error, is not asked for again, and is cleaned up after', async (_what, service, script, code) => {
    far.onStep(script);
    const ended = await run(service);
    expect(ended).toMatchObject({ state: 'completed', counts: { errored: 1 } });
    expect((await world.attempts(ended))[0].error.code).toBe(code);
    await expect(world.derive(ended, 'retry-errors')).rejects.toMatchObject({ code: 'nothing-to-derive' });
    expect(far.phases).toEqual(['setup', 'step', 'cleanup']);
  });

  test('that is slow but in time counts', async () => {
    far.onStep(() => setTimeout(700, { revision: '1', answer: 'q' }));
    expect(await attemptOf('agent')).toMatchObject({ outcome: 'passed' });
  });

  test.each([
    ['safe', (_request, response) => void response.destroy()],
    ['safe', status(503)],
    ['bare', status(429, {}, { 'retry-after': '0' })],
  ])('is asked for again where that can do no harm (%s, %#)', async (service, first) => {
    far.onStep((...given) =>
      far.requests.length === 1 ? first(...given) : { revision: '1', answer: 'q', modelCalls: [CALL] },
    );
    expect(await attemptOf(service)).toMatchObject({ outcome: 'passed' });
    expect(far.requests[1].body).toEqual(far.requests[0].body);
  });
});

describe('a run', () => {
  test.each([
    ['bare', 8, 32],
    ['roomy', 12, 48],
    ['frail', 2, 6],
  ])('without a concurrency sends %s %i attempts at once', async (service, expected, cases) => {
    let [underWay, most] = [0, 0];
    far.onStep(async () => {
      most = Math.max(most, ++underWay);
      await setTimeout(200);
      underWay--;
      return { revision: '1', answer: 'q' };
    });
    expect([(await run(service, checkedCases(cases))).counts.passed, most]).toEqual([cases, expected]);
  });

  test.each([
    ['a bad key', 'bare', status(401), 'failed', 'service-bad-key'],
    ['a wrong path', 'bare', status(404), 'failed', 'service-not-there'],
    ['a service that is down', 'gone', undefined, 'interrupted', 'service-unavailable'],
    ['no connection within the time limit', 'mute', undefined, 'interrupted', 'service-unavailable'],
  ])('stops at %s', async (_what, service, script, state, code) => {
    far.onStep(script);
    const ended = await run(service, checkedCases(30), { concurrency: 1 });
    expect(ended).toMatchObject({
      state,
      stop: { code, message: expect.stringContaining(service) },
      counts: { cancelled: 30 },
    });
  });

  test.each([
    ['agent', 'setup', { passed: 2 }],
    ['bare', 'step', { passed: 2 }],
    ['agent', 'step', { passed: 1, errored: 1 }],
  ])('of %s that was refused at the first %s is resumed with %j', async (service, phase, counts) => {
    const { script } = far;
    far.script = (...given) => (given[0].phase === phase ? status(401) : script)(...given);
    const refused = await run(service, checkedCases(2), { concurrency: 1 });
    far.onStep();
    expect(await world.derive(refused, 'resume')).toMatchObject({ state: 'completed', counts });
  });

  test('stops when only a gateway has answered for long', async () => {
    far.onStep(status(502));
    const ended = await run('bare', checkedCases(80), { concurrency: 1 });
    expect(ended).toMatchObject({
      state: 'interrupted',
      stop: { code: 'service-unavailable' },
      counts: { errored: 20 },
    });
  });

  test('stops at a service that answers as another revision, and names that', async () => {
    far.onStep(() => ({ revision: '2', answer: 'q' }));
    expect(await run('agent', checkedCases(20))).toMatchObject({
      state: 'interrupted',
      stop: { code: 'no-answers' },
      trouble: [{ cause: 'other-revision', message: expect.stringContaining('another revision') }],
    });
  });

  test('follows no redirect', async () => {
    far.onStep(status(307, {}, { location: `${far.url}/elsewhere` }));
    expect((await run('bare')).stop.code).toBe('service-not-there');
    expect(far.requests).toHaveLength(1);
  });

  test('is refused in an environment that the service has no address in', async () => {
    await expect(run('agent', checkedCases(1), { environment: 'production' })).rejects.toMatchObject({
      code: 'cannot-run',
    });
    expect(far.requests).toEqual([]);
  });

  test('tests the revision in the spec, which is part of the hash', async () => {
    far.onStep(({ revision }) => ({ revision, answer: `q${revision}` }));
    const ended = await world.run(checkedCases(1), { spec: specOf('bare', { revision: '2' }) });
    expect((await world.attempts(ended))[0].output).toBe('q2');
    expect(ended.specHash).not.toBe((await world.saveDraft(specOf('bare'))).specHash);
  });
});

describe('a tenant', () => {
  test.each(['private', 'unheard-of', 'constructor'])(
    'cannot run %s, and is told the same of each',
    async (service) => {
      await expect(run(service)).rejects.toMatchObject({ reasons: [{ code: 'remote.unknown-service' }] });
    },
  );

  test('cannot give an address', async () => {
    await expect(world.saveDraft(specOf('agent', { url: far.url }))).rejects.toMatchObject({ code: 'invalid-spec' });
  });

  test('is offered the names that are open to it, and no address or key', async () => {
    const { body, text } = await world.http('get', '/catalogue');
    const { schema } = body.kinds.find(({ name }) => name === 'remote');
    expect(schema.properties.service.enum).toEqual([
      'agent',
      'hasty',
      'safe',
      'bare',
      'roomy',
      'frail',
      'gone',
      'mute',
    ]);
    expect(text).not.toMatch(new RegExp(`127.0.0.1|${KEY}`));
  });
});

test.each([
  ['answers', 'agent', () => ({ revision: '1' }), []],
  ['finds nothing to clean up', 'agent', status(500, { revision: '1', error: 'No such record' }), []],
  ['runs another revision', 'agent', () => ({ revision: '2' }), ['remote.error.other-revision']],
  ['refuses the key', 'agent', status(401, {}), ['remote.error.status']],
  ['is not there', 'gone', undefined, ['remote.error.unreachable']],
  ['has no hooks', 'bare', status(500, {}), []],
])('a diagnosis sends no more than a cleanup to a service that %s', async (_, service, script, codes) => {
  far.script = script;
  await world.saveDraft(specOf(service));
  const { body } = await world.http('post', '/diagnoses');
  expect(body.services[0].problems.map(({ code }) => code)).toEqual(codes);
  expect(far.phases).toEqual(service === 'agent' ? ['cleanup'] : []);
});

test('a model with no connection prices a service’s calls, and is not offered or called', async () => {
  const usage = { input: 1_000_000, output: 0 };
  far.onStep(({ input }) => ({ revision: '1', answer: input, modelCalls: [{ model: 'their-own', usage }] }));
  expect((await run('agent')).usage.answers.cost).toMatchObject({ amount: 7, partial: false });
  for (const { body } of [await world.http('get', '/catalogue'), await world.http('post', '/diagnoses')]) {
    expect(body.models.length).toBeGreaterThan(0);
    expect(JSON.stringify(body.models)).not.toContain('their-own');
  }
  await expect(world.start(checkedCases(1), { spec: { model: 'their-own' } })).rejects.toMatchObject({
    reasons: [{ code: 'setup.unknown-model' }],
  });
});

test('a new registered revision gives a new hash, and a new address or key does not', async () => {
  const hashWith = async (agent) => {
    await world.restart({ remoteServices: { agent } });
    return (await world.saveDraft(specOf('agent'))).specHash;
  };
  const { specHash } = await world.saveDraft(specOf('agent'));
  expect(await hashWith(registered(closed.url))).toBe(specHash);
  expect(await hashWith(registered(far.url, { revision: '2' }))).not.toBe(specHash);
});
