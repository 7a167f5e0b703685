import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Validator } from '@seriousme/openapi-schema-validator';
import { FakeProvider } from '#testing';
import { newDatabase, scratchFolder } from '../support/databases.ts';
import { firstOrAll, slowTest } from '../support/exhaustive.ts';
import { Command } from '../support/processes.ts';
import { eventually, SPEC } from '../support/world.ts';
import { exec, install, NODES, tarball } from './installing.ts';

const { peerDependencies, peerDependenciesMeta } = JSON.parse(readFileSync('package.json', 'utf8'));
const PEERS = Object.entries(peerDependencies).filter(([name]) => !peerDependenciesMeta[name]?.optional);
const OLDEST_PEERS = PEERS.map(([name, range]) => `${name}@${range.slice(1)}`);

const [, GUIDE] = /```ts\n(.*?)```/s.exec(readFileSync('docs/embedding.md', 'utf8'));

const STAFF = { authorization: 'Bearer staff-token' };
const FILE = 'application/octet-stream';

const HOSTS = {
  express: {
    packages: [],
    quality: '/v1/quality',
    spec: SPEC,
    own: [
      ['POST', '/v1/cases', { title: 'Byggesak' }],
      ['POST', '/v1/cases', { title: 'Byggesak', extra: 1 }],
      ['POST', '/v1/cases', '{'],
      ['POST', '/v1/cases', 'title', FILE],
      ['GET', '/v1/cases/1'],
      ['GET', '/v1/cases/2'],
      ['GET', '/v1/cases/1', undefined, undefined, {}],
      ['GET', '/v1/absent'],
    ],
    statuses: [201, 400, 400, 400, 200, 404, 401, 404],
  },
  fastify: {
    packages: [...OLDEST_PEERS, '--save-exact'],
    quality: '/quality',
    spec: { kind: 'answers' },
    own: [
      ['POST', '/answers', { question: 'Frist?' }],
      ['POST', '/answers', { question: 1 }],
      ['POST', '/answers', '{'],
      ['POST', '/answers', 'question', FILE],
      ['POST', '/absent', 'question', FILE],
      ['GET', '/absent'],
    ],
    statuses: [201, 400, 400, 415, 404, 404],
  },
};

// `test/module` tries the module on Fastify every time.
const TRIED_HOSTS = firstOrAll(Object.entries(HOSTS));

const folders = {};
let provider;
let answer;

beforeAll(async () => {
  if (!process.env.ETTERPROV_TEST_DATABASE_URL) throw new Error('These need a server: use .ci/with-postgres.');
  provider = await FakeProvider.start(() => answer);
  for (const [name, { packages }] of TRIED_HOSTS) {
    folders[name] = await install(`hosts/${name}`, await tarball(), ...packages);
    if (name === 'express') writeFileSync(join(folders.express, 'src/guide.ts'), GUIDE);
    await exec(folders[name], 'npm', 'run', 'build');
  }
});
beforeEach(() => {
  answer = 'Den er tre uker.';
});
afterAll(() => provider.close());

function start(name, file, { node = process.execPath, ...env } = {}) {
  const model = { LLM_URL: provider.connection('openai-chat').baseUrl, LLM_KEY: 'key' };
  return new Command([], { env: { ...model, ...env }, program: [node, join(folders[name], file)] });
}

async function serve(name, options) {
  const { url: DATABASE_URL } = await newDatabase();
  const command = start(name, 'dist/main.js', { DATABASE_URL, PORT: '0', STAFF_TOKEN: 'staff-token', ...options });
  const url = await command.address();
  const send = async (method, path, body, type = 'application/json', who = STAFF) => {
    const payload = typeof body === 'object' ? JSON.stringify(body) : body;
    const response = await fetch(url + path, { method, body: payload, headers: { ...who, 'content-type': type } });
    // Fastify closes the connection when a parser refuses a body, and not when there is no parser.
    const {
      date: _date,
      connection: _connection,
      'keep-alive': _keepAlive,
      ...headers
    } = Object.fromEntries(response.headers);
    const text = await response.text();
    return {
      status: response.status,
      headers,
      body: headers['content-type']?.includes('json') ? JSON.parse(text) : text,
    };
  };
  const api = (method, path, ...rest) => send(method, `${HOSTS[name].quality}/api/tenants/agency-a${path}`, ...rest);
  return { send, api, stop: () => command.kill('SIGTERM') };
}

/** Gives the answers to publishing before the run and after it. */
async function release({ api }, spec) {
  const { specHash } = (await api('PUT', '/services/a/draft', { spec })).body;
  await api('POST', '/test-sets/basics/versions?filename=a.csv&map=Q=input', 'Q,contains\nFrist?,tre uker\n', FILE);
  await api('PUT', '/services/a/gate', {
    rules: [{ testSet: 'basics', kind: 'threshold', min: 1, basis: 'observed' }],
  });
  const before = await api('POST', '/services/a/versions', { specHash });
  const { id } = (await api('POST', '/services/a/eval-runs', { testSet: 'basics' })).body;
  await eventually(async () => (await api('GET', `/eval-runs/${id}`)).body.endedAt !== null);
  return [before.status, (await api('POST', '/services/a/versions', { specHash })).status];
}

describe.each(TRIED_HOSTS)('the host on %s', (name, { quality, spec, own, statuses }) => {
  test('has one copy of each package that it shares with the module', async () => {
    const names = PEERS.map(([peer]) => peer);
    const copies = JSON.parse(await exec(folders[name], 'npm', 'query', names.map((each) => `#${each}`).join(', ')));
    expect(copies.map((copy) => copy.name).toSorted()).toEqual(names.toSorted());
  });

  test('answers its own routes, and describes them, the same with the module as without', async () => {
    const observe = async (QUALITY) => {
      const { send, stop } = await serve(name, { QUALITY });
      const responses = [];
      for (const request of own) responses.push(await send(...request));
      const { body: document } = await send('GET', '/openapi-json');
      await stop();
      return { responses, document };
    };
    const [alone, hosting] = [await observe('off'), await observe('on')];
    expect(alone.responses.map(({ status }) => status)).toEqual(statuses);
    expect(hosting.responses).toEqual(alone.responses);
    expect(hosting.document).toMatchObject(alone.document);
    expect(Object.keys(hosting.document.paths)).toContain(`${quality}/api/tenants/{tenant}/eval-runs`);
    expect(await new Validator().validate(hosting.document)).toEqual({ valid: true });
  });

  test.each(firstOrAll(NODES))(
    'gates a release, refuses in problem documents and serves the portal, on %s',
    async (node) => {
      const host = await serve(name, { node });
      expect(await release(host, spec)).toEqual([409, 201]);
      expect((await host.api('PUT', '/services/a/gate', { rules: 1 })).body).toMatchObject({
        status: 422,
        code: 'invalid-gate',
      });
      expect((await host.api('GET', '/services', undefined, undefined, {})).status).toBe(401);
      expect((await host.send('GET', quality)).body).toMatch(/assets\/[^"]+\.js/);
      expect((await host.stop()).stderr).toBe('');
    },
  );
});

slowTest('a host on a PostgreSQL server loads no embedded database, command, sign-in or exporter', async () => {
  // V8 lists every script that was loaded, however it was.
  const NODE_V8_COVERAGE = scratchFolder();
  const host = await serve('express', { NODE_V8_COVERAGE });
  await release(host, SPEC);
  await host.stop();
  const loaded = readdirSync(NODE_V8_COVERAGE).flatMap((file) =>
    JSON.parse(readFileSync(join(NODE_V8_COVERAGE, file), 'utf8')).result.map(({ url }) => url),
  );
  expect(loaded).toContainEqual(expect.stringContaining('etterprov/dist/libs/platform/runs/'));
  const unwanted =
    /node_modules\/(@electric-sql|fs-native-extensions|etterprov\/dist\/apps|commander|cli-|openid-client|jose|helmet|@opentelemetry\/(?!api))/;
  expect(loaded.filter((url) => unwanted.test(url))).toEqual([]);
});

slowTest('the published types compile in a strict host that checks its libraries too', async () => {
  const entries = Object.keys(JSON.parse(readFileSync('package.json', 'utf8')).exports);
  const source = entries.map((entry, index) => `export * as entry${index} from 'etterprov${entry.slice(1)}';\n`);
  writeFileSync(join(folders.express, 'entries.ts'), source.join(''));
  const options = '--ignoreConfig --noEmit --strict --module nodenext --target esnext --types node'.split(' ');
  expect(await exec(folders.express, 'node_modules/.bin/tsc', ...options, 'entries.ts')).toBe('');
});

slowTest("the guide's first program publishes a service that passes its gate, and no other", async () => {
  expect(await start('express', 'dist/guide.js').ended).toMatchObject({
    code: 0,
    stdout: expect.stringContaining('Published version 1'),
  });
  answer = 'Det vet jeg ikke.';
  expect(await start('express', 'dist/guide.js').ended).toMatchObject({
    code: 1,
    stderr: expect.stringContaining('gate'),
  });
});
