import { setTimeout } from 'node:timers/promises';
import { Database } from '#database';
import { Evaluations, Runs, Services, TestSets } from '#platform';
import { TestHost } from '#testing';
import { testOnServer } from '../support/databases.ts';
import { checkedCases, eventually, judgedCases, SPEC, times, useWorld } from '../support/world.ts';

const world = useWorld((settings) => ({
  ...settings,
  connections: {
    first: { ...settings.connections.first, concurrency: 8, retry: { firstWaitMs: 5 } },
    second: { ...settings.connections.second, concurrency: 2 },
  },
  worker: { evaluations: 2, evaluationsPerTenant: 2 },
}));

/** Keeps the requests that `isHeld` picks from their answers, until it is told to let go. */
function hold(script, isHeld = () => true) {
  const usual = world[script];
  const held = [];
  world[script] = async (request) => {
    if (isHeld(request)) await new Promise((resolve) => held.push(resolve));
    return usual(request);
  };
  const letGo = () => {
    world[script] = usual;
    for (const resolve of held) resolve();
  };
  return { held, letGo };
}

const again = (caller = world.caller) => world.runs.start(caller, 'assistant', { testSet: 'basics' });

test("a tenant that fills the worker waits for its own runs, in a place that shows, and another's run goes by", async () => {
  const { held, letGo } = hold('answer', ({ input }) => input === 'q0');
  const large = world.caller;
  const started = [await world.start(checkedCases(1)), await again(), await again(), await again()];
  await eventually(() => held.length === 2);
  const places = async () => (await world.runs.list(large)).items.map(({ queuePlace }) => queuePlace).toReversed();
  expect(await places()).toEqual([null, null, 1, 2]);

  world.tenant += '-small';
  expect((await world.run([{ input: 'small', expected: 'small' }])).state).toBe('completed');
  expect(held).toHaveLength(2);

  held[0]();
  await eventually(() => held.length === 3);
  expect(await places()).toEqual([null, null, null, 1]);
  letGo();
  for (const { id } of started) expect((await world.runs.wait(large, id)).state).toBe('completed');
});

test.each([
  ['answer', 8],
  ['judge', 2],
])("a tenant's run completes while another's calls for the %s fill the connection and hang", async (script, limit) => {
  const isSmall = (request) => JSON.stringify(request).includes('small');
  const { held, letGo } = hold(script, (request) => !isSmall(request));
  const large = [world.caller, (await world.start(judgedCases(60), { concurrency: 60 })).id];
  await eventually(() => held.length === limit);

  world.tenant += '-small';
  const small = times(5, (n) => ({ input: `small ${n}`, expected: { criteria: 'Er riktig' } }));
  expect((await world.run(small)).counts.passed).toBe(5);
  expect(held).toHaveLength(limit);
  letGo();
  expect((await world.runs.wait(...large)).counts.passed).toBe(60);
});

test('a provider that allows few calls at once is soon asked for no more than that', async () => {
  let [active, refused] = [0, 0];
  world.answer = async ({ input }) => {
    if (active >= 2) return (refused++, { error: 'rate-limit' });
    active++;
    await setTimeout(10);
    active--;
    return input;
  };
  expect((await world.run(checkedCases(100), { concurrency: 100 })).counts.passed).toBe(100);
  expect(refused).toBeLessThan(60);
});

testOnServer('a worker looks after its own queues, and not those that commands have left behind', async () => {
  await (await TestHost.start({ ...world.options, queue: 'left-behind' })).close();
  const query = async (text) => (await world.host.get(Database).outsideTenants(text)).rows;
  await query('UPDATE etterprov_jobs.queue SET monitor_on = NULL');
  const monitored = () => query('SELECT name FROM etterprov_jobs.queue WHERE monitor_on IS NOT NULL ORDER BY name');
  await eventually(async () => (await monitored()).length >= 2);
  expect((await monitored()).filter(({ name }) => !name.startsWith('evaluations'))).toEqual([]);
});

testOnServer('a queue that nobody has used for a week is deleted, unless a run waits in it', async () => {
  const query = async (text) => (await world.host.get(Database).outsideTenants(text)).rows;
  await world.saveDraft();
  await world.saveCases(checkedCases(1));
  await (await TestHost.start({ ...world.options, queue: 'old-empty' })).close();
  const api = await TestHost.start({ ...world.options, queue: 'old-waiting', role: 'api' });
  await api.get(Evaluations).start(world.caller, 'assistant', { testSets: [{ testSet: 'basics' }] });
  await api.close();
  await query(`UPDATE etterprov_jobs.queue SET updated_on = now() - interval '8 days', retry_limit = 1`);

  await world.restart();
  expect(await query(`SELECT name FROM etterprov_jobs.queue WHERE name LIKE 'old-%'`)).toEqual([
    { name: 'old-waiting' },
  ]);
  expect(await query(`SELECT retry_limit > 1 AS mended FROM etterprov_jobs.queue WHERE name = 'evaluations'`)).toEqual([
    { mended: true },
  ]);
});

testOnServer('a process without schedules sends no scheduled work', async () => {
  await (await TestHost.start({ ...world.options, queue: 'one-off', schedules: false })).close();
  const sent = `SELECT DISTINCT name FROM etterprov_jobs.job WHERE name IN ('one-off-schedules', 'evaluations-schedules')`;
  expect((await world.host.get(Database).outsideTenants(sent)).rows).toEqual([{ name: 'evaluations-schedules' }]);
});

test('a role alone is refused on the embedded database', async () => {
  await expect(TestHost.start({ role: 'api' })).rejects.toThrow('need a PostgreSQL server');
});

testOnServer(
  'an API instance leaves runs to a worker, which answers no requests, and streams their progress',
  async () => {
    const options = { ...world.options, queue: 'apart' };
    const api = await TestHost.start({ ...options, role: 'api' });
    const hosts = [api];
    const get = async (host, path) => fetch(`${await host.app.getUrl()}/api/tenants/${world.tenant}${path}`);
    try {
      await api.get(Services).saveDraft(world.caller, 'assistant', { spec: SPEC });
      await api.get(TestSets).save(world.caller, 'basics', checkedCases(3));
      const { id } = await api.get(Runs).start(world.caller, 'assistant', { testSet: 'basics' });
      expect(await api.get(Runs).wait(world.caller, id, { timeoutMs: 700 })).toMatchObject({ queuePlace: 1 });

      const events = (await get(api, '/events')).body.pipeThrough(new TextDecoderStream()).getReader();
      const until = async (text) => {
        while (!(await events.read()).value.includes(text));
      };
      await until('"queued"');
      const { letGo } = hold('answer');
      hosts.push(await TestHost.start({ ...options, role: 'worker' }));
      await until('"running"');
      letGo();
      await until('"unfinished":[]');
      await events.cancel();
      expect((await api.get(Runs).get(world.caller, id)).counts.passed).toBe(3);
      expect(await (await get(hosts[1], '/services')).json()).toMatchObject({ status: 404, code: 'worker-only' });
    } finally {
      for (const host of hosts) await host.close();
    }
  },
);
