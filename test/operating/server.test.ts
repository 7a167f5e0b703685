import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { Database } from '#database';
import { newDatabase, onServer, testOnServer } from '../support/databases.ts';
import { API_KEY, Command, Project } from '../support/processes.ts';
import { checkedCases, eventually, SPEC } from '../support/world.ts';

const statusAt = async (url) => (await (await fetch(url)).json()).status;
const runIn = async (api, id) => (await api('GET', `/eval-runs/${id}`)).json();

async function startRun(api, cases) {
  await api('PUT', '/services/assistant/draft', { spec: SPEC });
  await api('POST', '/test-sets/a/versions?filename=a.json', checkedCases(cases), 'application/octet-stream');
  return (await (await api('POST', '/services/assistant/eval-runs', { testSet: 'a', concurrency: 2 })).json()).id;
}

/** The message that a server sends to each connection as it shuts down. */
const FAREWELL = Buffer.from('E\0\0\0\x1cSFATAL\0C57P01\0Mgoodbye\0\0');

/** Stands before a database, and can be as if that had stopped. */
async function switchFor(database) {
  const target = new URL(database.url);
  const sockets = new Set();
  let farewells = 0;
  let isDoomed = () => false;
  const relay = createServer((near) => {
    const far = connect(Number(target.port || 5432), target.hostname);
    for (const socket of [near, far]) sockets.add(socket.on('error', () => {}));
    let losesCommit = false;
    near.on('data', (bytes) => (losesCommit ||= isDoomed(bytes)));
    far.on('data', (bytes) => losesCommit && bytes.includes('COMMIT') && near.destroy());
    far.on('data', (bytes) => {
      const isGreeting = bytes.includes('server_version');
      if (isGreeting && farewells-- > 0) near.end(Buffer.concat([bytes, FAREWELL]));
      else near.write(bytes);
    });
    near.pipe(far.on('end', () => near.end()));
  });
  const on = (port) => once(relay.listen(port, '127.0.0.1'), 'listening');
  await on(0);
  const { port } = relay.address();
  return {
    url: Object.assign(new URL(database.url), { hostname: '127.0.0.1', port }).href,
    on: () => on(port),
    /** What `picks` is true of is committed, and its sender sees only a broken connection. */
    loseReplies: (picks) => (isDoomed = picks),
    /** The next connection is ended in the very packet that accepts it. */
    endAtOnce: () => (farewells = 1),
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
    await command.until(() => command.stderr.includes('ECONNREFUSED'));

    await database.on();
    expect(await statusAt(`${url}/ready`)).toBe('ready');
    await eventually(async () => (await runIn(api, id)).counts.passed === 60);
    expect(project.calls).toBe(60);
  } finally {
    database.off();
  }
  expect(await command.kill('SIGTERM')).toMatchObject({ code: 0 });
});

testOnServer.each([
  ['a write of attempts', 'write-batch'],
  ['a write that books spending', 'write-and-book'],
  ['a step in closing the run', 'WITH taken_in'],
  ['the start of the run', `SET state = 'running'`],
])('a connection that breaks at the commit of %s costs no call, and is no takeover', async (_, statement) => {
  const real = await newDatabase();
  const database = await switchFor(real);
  const project = await Project.create({ url: database.url });
  const { command, api } = await project.serve();
  let lost = 0;
  database.loseReplies((bytes) => bytes.includes(statement) && lost++ % 2 === 0 && lost < 10);
  try {
    const id = await startRun(api, 20);
    await eventually(async () => (await runIn(api, id)).state === 'completed');
    expect(await runIn(api, id)).toMatchObject({
      counts: { passed: 20 },
      usage: { answers: { calls: 20, cost: { partial: false } } },
    });
    const books = 'SELECT calls::int, takeovers FROM etterprov.spending, etterprov.evaluations';
    expect((await onServer(books, real.url)).rows).toEqual([{ calls: 20, takeovers: 0 }]);
    expect([project.calls, lost > 0]).toEqual([20, true]);
    await command.kill('SIGTERM');
  } finally {
    database.off();
  }
});

testOnServer('a connection that is ended as it opens fails one transaction, and not the process', async () => {
  const relay = await switchFor(await newDatabase());
  const database = await Database.open({ url: relay.url }, []);
  relay.endAtOnce();
  const ask = () =>
    database.outsideTenants('SELECT').then(
      () => 'answered',
      ({ code }) => code,
    );
  const endings = await Promise.all(Array.from({ length: 10 }, ask));
  await database.close();
  relay.off();
  expect(endings.filter((ending) => ending !== 'answered')).toEqual(['database-unavailable']);
});
