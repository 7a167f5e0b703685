import { execFileSync } from 'node:child_process';
import { remoteHandler } from 'etterprov/remote';
import { eventually } from '../support/world.ts';
import { KEY, launch, listen } from './harness.ts';

const STEP = {
  protocol: 1,
  phase: 'step',
  revision: '1',
  purpose: 'testing',
  tenant: 'agency',
  service: 'agent',
  environment: 'default',
  run: 'r',
  attempt: 'a',
  session: 's',
  step: 1,
  timeoutSeconds: 300,
  input: 'Blåbær',
  history: [],
};

async function send(url, body, { key = KEY, signal } = {}) {
  const headers = { authorization: `Bearer ${key}`, 'content-type': 'application/json' };
  const response = await fetch(url, {
    method: 'POST',
    headers,
    signal,
    body: typeof body === 'string' ? body : JSON.stringify(body),
  });
  return { status: response.status, ...(await response.json()) };
}

async function serve(capability, options) {
  return (
    await listen(
      remoteHandler({ revision: '1', invoke: ({ input }) => input, ...capability }, { key: KEY, ...options }),
    )
  ).url;
}

let urls;
beforeAll(async () => {
  urls = { ...JSON.parse(await launch(process.execPath, 'test/remote/servers.js')), 'node:http': await serve() };
});

test.each(['node:http', 'Express', 'Express with a body parser', 'Fastify'])(
  'on %s it answers only with the key',
  async (server) => {
    expect(await send(urls[server], STEP)).toEqual({
      status: 200,
      revision: '1',
      answer: { text: 'Blåbær' },
      modelCalls: [],
    });
    for (const key of ['', KEY.slice(0, -1), `${KEY}x`]) {
      expect(await send(urls[server], STEP, { key })).toEqual({ status: 401, error: expect.any(String) });
    }
  },
);

test.each([undefined, '', ' '])('it cannot be made with %j for a key', (key) => {
  expect(() => remoteHandler({ revision: '1', invoke: () => '' }, { key })).toThrow('needs a key');
});

test.each([
  ['{"protocol"', /JSON/],
  [{ ...STEP, protocol: 2 }, /protocol/],
  [{ ...STEP, input: 'x'.repeat(2000) }, /too large/],
])('a request that is not valid is told why (%#)', async (body, why) => {
  expect(await send(await serve({}, { maxRequestBytes: 1000 }), body)).toEqual({
    status: 400,
    error: expect.stringMatching(why),
  });
});

test('for another revision it does nothing but clean up', async () => {
  const done = [];
  const url = await serve({
    revision: '2',
    setup: () => done.push('setup'),
    invoke: () => done.push('step'),
    cleanup: () => done.push('cleanup'),
  });
  expect(await send(url, STEP)).toEqual({ status: 409, revision: '2' });
  for (const phase of ['setup', 'cleanup']) await send(url, { ...STEP, phase, parameters: {} });
  expect(done).toEqual(['cleanup']);
});

test('an error goes back with the calls that were made before it', async () => {
  const url = await serve({
    invoke(_request, task) {
      task.reportCall({ model: 'gpt-6-luna' });
      throw new Error('No index');
    },
  });
  expect(await send(url, STEP)).toEqual({
    status: 500,
    revision: '1',
    error: 'No index',
    modelCalls: [{ model: 'gpt-6-luna' }],
  });
});

test('the task’s signal aborts when the caller gives up', async () => {
  let signal;
  const url = await serve({ invoke: (_request, task) => new Promise(() => (signal = task.signal)) });
  const caller = new AbortController();
  const sent = send(url, STEP, { signal: caller.signal }).catch(() => {});
  await eventually(() => signal);
  expect(signal.aborted).toBe(false);
  caller.abort();
  await sent;
  await eventually(() => signal.aborted);
});

test('etterprov/remote loads neither Nest nor a database', () => {
  const hook = `export const resolve = (name, context, next) => {
    if (/^(@nestjs|@electric-sql|typeorm|pg)/.test(name)) throw new Error(name);
    return next(name, context);
  }`;
  const script = `(await import('node:module')).register('data:text/javascript,' + encodeURIComponent(process.argv[1]));
    for (const name of ['etterprov/remote', 'etterprov']) console.log(await import(name).then(() => 'light', () => 'heavy'));`;
  expect(execFileSync(process.execPath, ['--input-type=module', '--eval', script, hook], { encoding: 'utf8' })).toBe(
    'light\nheavy\n',
  );
});
