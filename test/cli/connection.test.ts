import { once } from 'node:events';
import { createServer, request as forward } from 'node:http';
import { DEFAULT_LIMITS } from '#contracts';
import { slowTest } from '../support/exhaustive.ts';
import { checkedCases } from '../support/world.ts';
import { loadedPackages } from './loaded-packages.ts';
import { useRemote } from './remote.ts';

const { world, cli } = useRemote();

const START = ['runs', 'start', '--service', 'assistant', '--test-set', 'basics'];

const FAULTS = {
  'a dropped connection': (response) => response.destroy(),
  'a 502': (response) => response.writeHead(502).end('<html>Bad gateway</html>'),
};

let proxy;

afterEach(() => proxy?.close());

/** Stands before the host, which gets every request. Where `faultFor` gives a fault, that replaces its answer. */
async function throughProxy(faultFor) {
  const host = cli.url;
  const requests = [];
  proxy = createServer((request, response) => {
    const { method, url, headers } = request;
    requests.push(`${method} ${url}`);
    const fault = faultFor(request, requests.length);
    const onward = forward(new URL(url, host), { method, headers }, (answer) =>
      fault ? fault(response, answer.resume()) : answer.pipe(response.writeHead(answer.statusCode, answer.headers)),
    );
    request.pipe(onward);
  });
  await once(proxy.listen(0, '127.0.0.1'), 'listening');
  cli.url = `http://127.0.0.1:${proxy.address().port}/quality/`;
  await world.saveDraft();
  await world.saveCases(checkedCases(2));
  return requests;
}

test.each(Object.keys(FAULTS))('a wait survives %s on every other read', async (name) => {
  await throughProxy(({ method }, number) => method === 'GET' && number % 2 === 0 && FAULTS[name]);
  expect(await cli.run(...START, '--wait')).toMatchObject({ code: 0, stdout: expect.stringMatching(/^2 of 2/) });
});

test('a timeout ends a wait for a server that has gone silent', async () => {
  await throughProxy((_, number) => number > 3 && (() => {}));
  const { code, stderr } = await cli.run(...START, '--wait', '--timeout', '1');
  expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining('To go on waiting') });
});

test.each(Object.keys(FAULTS))('a start that meets %s is not repeated, and says how to find out', async (name) => {
  const requests = await throughProxy(({ method }) => method === 'POST' && FAULTS[name]);
  const { code, stderr } = await cli.run(...START, '--wait');
  expect(code).toBe(2);
  expect(requests.filter((each) => /^POST .*evaluations$/.test(each))).toHaveLength(1);
  const [, advice] = /may have been carried out[^]*To find out: etterprov (.*)/.exec(stderr);
  expect((await cli.json(...advice.split(' '))).value.items).toHaveLength(1);
});

test('a start that never left is not called uncertain', async () => {
  await throughProxy(() => undefined);
  await once(proxy.close(), 'close');
  expect((await cli.run(...START, '--tenant', 'agency')).stderr).toMatch(/^There was no answer .*ECONNREFUSED\).\n$/);
});

test('a redirect is not followed', async () => {
  const requests = await throughProxy(() => (response) => response.writeHead(307, { location: '/elsewhere' }).end());
  expect(await cli.run('runs', 'list')).toMatchObject({ code: 2, stderr: expect.stringContaining('not followed') });
  expect(requests).toEqual(['GET /quality/api/session']);
});

test('a 200 that is not a decision is no pass', async () => {
  await throughProxy(() => (response) => response.end('{ "verdict": "pass" }'));
  expect(await cli.run('gate', 'check', '--service', 'assistant', '--tenant', 'a')).toMatchObject({
    code: 2,
    stdout: '',
  });
});

test.each([
  [{ ETTERPROV_API_KEY: '' }, 'Put an API key in'],
  [{ ETTERPROV_API_KEY: 'another-secret' }, 'does not accept the key'],
  [{ ETTERPROV_API_KEY: 'a\nsecret' }, 'holds a line break'],
  [{ ETTERPROV_TENANT: 'other' }, 'no access to this agency'],
])('%j gives 2 and says why, without the key', async (env, reason) => {
  const { code, stderr } = await cli.start(['runs', 'list'], env).ended;
  expect({ code, stderr }).toEqual({ code: 2, stderr: expect.stringContaining(reason) });
  expect(stderr).not.toContain('secret');
});

test("a file past the server's limit gets the refusal, not a broken connection", async () => {
  cli.write('big.csv', Buffer.alloc(DEFAULT_LIMITS.fileBytes + 1));
  expect((await cli.run('test-sets', 'push', 'big.csv')).stderr).toContain('past the limit fileBytes');
});

slowTest('an address without its prefix says so', async () => {
  const { stderr } = await cli.run('runs', 'list', '--url', new URL(cli.url).origin);
  expect(stderr).toContain('Check the address and any prefix');
});

slowTest('a whole run with reports loads neither Nest, the database nor the SDKs', async () => {
  await world.saveDraft();
  await world.saveCases(checkedCases(1));
  const { code, stderr } = await cli.start([...START, '--wait', '--junit', 'a.xml'], { NODE_DEBUG: 'esm' }).ended;
  expect([code, loadedPackages(stderr)]).toEqual([0, ['commander', 'zod']]);
});
