import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { newDatabase, testOnServer } from '../support/databases.ts';
import { API_KEY, Command, Project } from '../support/processes.ts';
import { checkedCases, eventually, SPEC } from '../support/world.ts';

const statusAt = async (url) => (await (await fetch(url)).json()).status;
const runIn = async (api, id) => (await api('GET', `/eval-runs/${id}`)).json();

async function startRun(api, cases) {
  await api('PUT', '/services/assistant/draft', { spec: SPEC });
  await api('POST', '/test-sets/a/versions?filename=a.json', checkedCases(cases), 'application/octet-stream');
  return (await (await api('POST', '/services/assistant/eval-runs', { testSet: 'a', concurrency: 2 })).json()).id;
}

/** Stands before a database, and can be as if that had stopped. */
async function switchFor(database) {
  const target = new URL(database.url);
  const sockets = new Set();
  const relay = createServer((near) => {
    const far = connect(Number(target.port || 5432), target.hostname);
    for (const socket of [near, far]) sockets.add(socket.on('error', () => {}));
    near.pipe(far).pipe(near);
  });
  const on = (port) => once(relay.listen(port, '127.0.0.1'), 'listening');
  await on(0);
  const { port } = relay.address();
  return {
    url: Object.assign(new URL(database.url), { hostname: '127.0.0.1', port }).href,
    on: () => on(port),
    off() {
      relay.close();
      for (const socket of sockets) socket.destroy();
    },
  };
}

testOnServer('a worker that is told to stop says so, waits for its calls, and another goes on from there', async () => {
  const project = await Project.create();
  const held = [];
  project.answer = ({ input }) => new Promise((resolve) => held.push(() => resolve(input)));
  project.configure({ role: 'api' });
  const { api, url } = await project.serve();
  const id = await startRun(api, 6);
  const env = { ETTERPROV_API_KEY: API_KEY };
  const shown = await new Command(['runs', 'get', id, '--url', url, '--tenant', 'agency'], { env }).ended;
  expect(shown.stdout).toContain('Queued as number 1');

  const first = project.start('serve', '--port', '0', '--role', 'worker');
  const ready = await first.address();
  await first.until(() => held.length === 2);
  expect(await statusAt(ready)).toBe('ready');
  const ended = first.kill('SIGTERM');
  await eventually(async () => (await statusAt(ready)) === 'stopping');
  project.answer = ({ input }) => input;
  for (const answer of held) answer();
  expect(await ended).toMatchObject({ code: 0, stderr: expect.not.stringContaining('ERROR') });
  expect(await runIn(api, id)).toMatchObject({ state: 'running', counts: { passed: 2 } });

  project.start('serve', '--port', '0', '--role', 'worker');
  await eventually(async () => (await runIn(api, id)).state === 'completed');
  expect(project.calls).toBe(6);
});

testOnServer('a server outlives its database, answers 503 meanwhile, and then finishes the run', async () => {
  const database = await switchFor(await newDatabase());
  const project = await Project.create({ url: database.url });
  project.answer = ({ input }) => ({ text: input, delayMs: 20 });
  const { command, url, api } = await project.serve();
  try {
    const id = await startRun(api, 60);
    await command.until(() => project.calls > 5);
    database.off();
    expect(await runIn(api, id)).toMatchObject({ status: 503, code: 'database-unavailable' });
    expect([await statusAt(`${url}/health`), await statusAt(`${url}/ready`)]).toEqual(['ok', 'database-unavailable']);
    await command.until(() => command.stderr.includes('goes back to the queue'));

    await database.on();
    expect(await statusAt(`${url}/ready`)).toBe('ready');
    await eventually(async () => (await runIn(api, id)).counts.passed === 60);
    expect(project.calls).toBeLessThanOrEqual(62);
  } finally {
    database.off();
  }
  expect(await command.kill('SIGTERM')).toMatchObject({ code: 0 });
});
