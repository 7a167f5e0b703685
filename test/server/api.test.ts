import { Problem } from '#contracts';
import { onServer, testOnServer } from '../support/databases.ts';
import { API_KEY, Project } from '../support/processes.ts';
import { checkedCases, SPEC } from '../support/world.ts';

let project, url, api;

beforeAll(async () => {
  project = await Project.create();
  ({ url, api } = await project.serve());
});

async function problemOf(request) {
  const response = await request;
  expect(response.headers.get('content-type')).toMatch(/^application\/problem\+json/);
  const problem = Problem.parse(await response.json());
  expect(problem.status).toBe(response.status);
  return problem;
}

test('it listens on loopback, and answers /health without a key', async () => {
  expect(url).toMatch(/^http:\/\/127\.0\.0\.1:\d+$/);
  expect(await (await fetch(`${url}/health`)).json()).toEqual({ status: 'ok' });
});

test.each([undefined, 'Bearer', 'Bearer wrong', `Bearer ${API_KEY}x`, `Basic ${API_KEY}`, API_KEY])(
  'Authorization: %s gives 401 with a challenge',
  async (authorization) => {
    const response = await fetch(`${url}/api/tenants/agency/services`, { headers: authorization && { authorization } });
    expect(response.headers.get('www-authenticate')).toMatch(/^Bearer /);
    expect(await problemOf(response)).toMatchObject({ status: 401, code: 'not-signed-in' });
  },
);

test('a key acts under its name, in its own tenant only', async () => {
  const saved = await api('POST', '/test-sets/a/versions?filename=a.json', checkedCases(1), 'application/octet-stream');
  expect(await saved.json()).toMatchObject({ createdBy: 'ci' });
  const elsewhere = fetch(`${url}/api/tenants/other/services`, { headers: { authorization: `bearer ${API_KEY}` } });
  expect(await problemOf(elsewhere)).toMatchObject({ status: 403, code: 'wrong-tenant' });
});

test('a body is read for what it is, whatever type it is sent as', async () => {
  const form = 'application/x-www-form-urlencoded';
  expect((await api('PUT', '/services/b/draft', { spec: SPEC }, form)).status).toBe(200);
  expect((await api('POST', '/test-sets/b/versions?filename=b.json', checkedCases(1))).status).toBe(201);
});

test('a draft may have long instructions', async () => {
  const spec = { ...SPEC, instructions: 'å'.repeat(1_000_000) };
  expect((await api('PUT', '/services/long/draft', { spec })).status).toBe(200);
});

test.each([
  [
    'malformed JSON',
    () => api('PUT', '/services/a/draft', '{"spec":'),
    { status: 400, reasons: [{ code: 'files.json-syntax' }] },
  ],
  [
    'too large a body',
    () => api('PUT', '/services/a/draft', { spec: 'x'.repeat(5_000_000) }),
    { status: 413, code: 'limit-exceeded' },
  ],
  [
    'an unknown character set',
    () => api('PUT', '/services/a/draft', '{}', 'application/json; charset=x'),
    { status: 400 },
  ],
  ['a broken path', () => api('GET', '/services/%FF/draft'), { status: 400, code: 'invalid-request' }],
  [
    'an unknown path',
    () => fetch(`${url}/nothing`, { headers: { 'accept-language': 'nb' } }),
    { status: 404, title: 'Det finnes ikke noe på denne adressen.' },
  ],
])('%s gives a problem document', async (_, send, problem) => {
  expect(await problemOf(send())).toMatchObject(problem);
});

test('the OpenAPI document needs no key, and asks for a bearer everywhere but at the probes', async () => {
  const { paths, components, security } = await (await fetch(`${url}/api/openapi.json`)).json();
  expect(components.securitySchemes.bearer).toMatchObject({ type: 'http', scheme: 'bearer' });
  expect(security).toEqual([{ bearer: [] }]);
  for (const path of ['/health', '/ready']) expect(paths[path].get.security).toEqual([]);
});

testOnServer('a broken database gives 500 with no internals', async () => {
  const rename = (from, to) => onServer(`ALTER TABLE etterprov.${from} RENAME TO ${to}`, project.database.url);
  await rename('services', 'gone');
  try {
    expect(await problemOf(api('GET', '/services'))).toMatchObject({
      status: 500,
      detail: 'Something went wrong on our side.',
      reasons: [],
    });
  } finally {
    await rename('gone', 'services');
  }
});
