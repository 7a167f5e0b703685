import fc from 'fast-check';
import { explain } from '#i18n';
import { Refusal } from '../refusal.ts';
import { ConfigFile } from './config-file.ts';

const CONFIG = {
  connections: {
    first: { api: 'openai-chat', apiKeyEnv: 'FIRST_KEY' },
    second: { api: 'anthropic', apiKeyEnv: 'SECOND_KEY' },
    third: { api: 'openai-responses', apiKeyEnv: 'THIRD_KEY' },
    local: { api: 'openai-chat', baseUrl: 'http://localhost:11434/v1' },
  },
  models: {
    'gpt-6-luna': { connection: 'first' },
    'claude-sonnet-5-6': { connection: 'second' },
    'gpt-6-sol': { connection: 'third' },
    'mistral-large': { connection: 'local' },
  },
  judges: ['gpt-6-sol', 'claude-sonnet-5-6'],
  services: { assistant: { model: 'gpt-6-luna' } },
  apiKeys: [{ name: 'ci', keyEnv: 'CI_KEY', tenant: 'agency', permissions: ['view'] }],
};
const KEYS = { FIRST_KEY: 'one', SECOND_KEY: 'two', THIRD_KEY: 'three', CI_KEY: ' four\n' };

const file = (changes = {}, environment = KEYS) =>
  new ConfigFile('etterprov.yaml', { ...CONFIG, ...changes }, environment);

function problemsOf(use) {
  try {
    use();
    return [];
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    return error.reasons.map((reason) => explain('en', reason));
  }
}

const unsetIn = (use) => problemsOf(use).map((problem) => /variable (\w+) is not set/.exec(problem)[1]);

test('keys are read from their variables, without the space around them', () => {
  const { settings, apiKeys } = file().forServer();
  expect(settings.connections.first).toEqual({ api: 'openai-chat', apiKey: 'one' });
  expect(apiKeys).toEqual([{ name: 'ci', key: 'four', tenant: 'agency', permissions: ['view'] }]);
});

test("a webhook's address and secret come from variables, and only a server needs them or sends any", () => {
  const webhooks = { team: { urlEnv: 'HOOK', secretEnv: 'HOOK_SECRET', tenants: ['agency'] } };
  const { settings } = file({ webhooks }, { ...KEYS, HOOK: 'https://hooks.example/a', HOOK_SECRET: 'b' }).forServer();
  expect(settings.webhooks.team).toMatchObject({ url: 'https://hooks.example/a', secret: 'b', tenants: ['agency'] });
  expect(unsetIn(() => file({ webhooks }).forServer())).toEqual(['HOOK', 'HOOK_SECRET']);
  expect(file({ webhooks }).forRun({ judge: false }).settings.webhooks).toEqual({});

  const pasted = 'https://hooks.example/T0KEN';
  for (const field of [{ url: pasted }, { urlEnv: pasted }, { [`url:${pasted}`]: null }]) {
    const problems = problemsOf(() => file({ webhooks: { team: { ...field, tenants: 'all' } } }).forServer()).join();
    expect(problems).toContain('urlEnv');
    expect(problems).not.toContain('T0KEN');
  }
});

test('each command needs only the variables that it can come to use', () => {
  const bare = file({}, { FIRST_KEY: ' ' });
  expect(unsetIn(() => bare.forServer())).toEqual(['FIRST_KEY', 'SECOND_KEY', 'THIRD_KEY', 'CI_KEY']);
  expect(unsetIn(() => bare.forRun({ judge: true }))).toEqual(['FIRST_KEY', 'SECOND_KEY']);
  expect(unsetIn(() => bare.forRun({ judge: false }))).toEqual(['FIRST_KEY']);
  expect(unsetIn(() => bare.forJudging())).toEqual(['SECOND_KEY', 'THIRD_KEY']);
});

test('a run needs the keys of its fallbacks', () => {
  const services = { assistant: { model: 'mistral-large', fallbacks: ['gpt-6-sol'] } };
  expect(unsetIn(() => file({ services }, {}).forRun({ judge: false }))).toEqual(['THIRD_KEY']);
});

test('problems of form, names and variables are told at once, each by its path', () => {
  const broken = file(
    {
      models: { ...CONFIG.models, lost: { connection: 'constructor', price: 3, families: ['Antropic'] } },
      judges: ['toString'],
      services: { 'my assistant': { model: 'absent', instruction: 'x' } },
      apiKeys: [{ ...CONFIG.apiKeys[0], permissions: ['all'] }],
    },
    { ...KEYS, CI_KEY: undefined },
  );
  expect(problemsOf(() => broken.forServer()).map((problem) => problem.split(': ')[0])).toEqual([
    'models.lost.price',
    'services["my assistant"]',
    'apiKeys[0].permissions[0]',
    'models.lost.connection',
    'models.lost',
    'judges',
    'services["my assistant"]',
    'services["my assistant"]',
    'apiKeys[0].keyEnv',
  ]);
});

test.each([
  { apiKey: 'sk-SECRET' },
  { 'apiKey:sk-SECRET': null },
  { 'sk-SECRET': null },
  { apiKeyEnv: 'sk-SECRET' },
  { apiKeyEnv: 'gsk_SECRET0123456789abcdef' },
])('a key that is written as %j is refused without being shown', (fields) => {
  const connections = { ...CONFIG.connections, first: { api: 'openai-chat', ...fields } };
  const problems = problemsOf(() => file({ connections }).forServer());
  expect(problems).toEqual([expect.stringMatching(/^connections\.first.*environment variable/)]);
  expect(problems[0]).not.toContain('SECRET');
});

test('two entries may not share a key', () => {
  const apiKeys = [...CONFIG.apiKeys, { ...CONFIG.apiKeys[0], tenant: 'other' }];
  expect(problemsOf(() => file({ apiKeys }).forServer())).toEqual([expect.stringContaining('same key as apiKeys[0]')]);
});

test('the service may be left out only where there is one', () => {
  const two = file({ services: { a: { model: 'gpt-6-luna' }, b: { model: 'gpt-6-sol' } } });
  expect(file().forRun({ judge: true }).service).toBe('assistant');
  expect(two.forRun({ service: 'b', judge: true }).spec.model).toBe('gpt-6-sol');
  expect(problemsOf(() => two.forRun({ judge: true }))).toEqual([expect.stringContaining('--service: a, b')]);
  expect(problemsOf(() => two.forRun({ service: 'constructor', judge: true }))).toEqual([
    expect.stringContaining('no service named constructor'),
  ]);
});

test('whatever a section holds, it is used or refused with reasons', () => {
  const section = fc.constantFrom(...Object.keys(CONFIG));
  const anything = fc.oneof(fc.jsonValue(), fc.dictionary(fc.constantFrom('first', '__proto__'), fc.jsonValue()));
  fc.assert(
    fc.property(section, anything, (name, value) => {
      const changed = file({ [name]: value });
      const problems = problemsOf(() => [changed.forServer(), changed.forRun({ judge: true })]);
      return problems.every((problem) => !problem.includes('{{'));
    }),
    { seed: 1 },
  );
});

describe('a remote service', () => {
  const address = { url: 'https://agent.example' };
  const problemsWith = (changes) => {
    const agent = { revision: '1', models: [], environments: { default: address }, ...changes };
    return problemsOf(() => file({ remoteServices: { agent } }).forServer());
  };
  const request = { question: { $from: '/input' } };

  test.each([
    [{ environments: { test: address } }, /There is no environment named test/],
    [{ environments: { default: { ...address, apiKey: 'pasted' } } }, /Keys are not written in this file/],
    [{ models: undefined }, /models/],
    [{ mapping: { request: { question: '{{input}}' }, response: { text: '/text' } } }, /must carry the question/],
    [{ mapping: { request: { ...request, id: { $from: '/id' } }, response: { text: '/text' } } }, /Each \$from/],
    [{ mapping: { request, response: { text: 'reply.text' } } }, /JSON Pointer/],
    [{ mapping: { request, response: {} } }, /where the answer is/],
    [{ mapping: { request, response: { text: '/token' }, stream: {} } }, /stream\.end/],
    [{ mapping: { api: 'openai-chat', stream: { end: '[DONE]' } } }, /put stream: true in request/],
    [{ mapping: { api: 'openai-chat', request: { messages: [] } } }, /must carry the question/],
    [{ mapping: { api: 'openai-chat', request: { $from: '/input' } } }, /only the fields to add/],
  ])('with %j is refused', (changes, problem) => {
    expect(problemsWith(changes)).toEqual([expect.stringMatching(problem)]);
  });
});

describe('on a network', () => {
  const auth = { type: 'client-credentials', tenantId: 'agency', clientId: 'app' };
  const withFirst = (first, environment) =>
    file(
      { connections: { ...CONFIG.connections, first: { api: 'openai-chat', ...first } } },
      { ...KEYS, ...environment },
    );
  const named = {
    headersEnv: { 'api-key': 'GATEWAY' },
    proxyEnv: 'OWN_PROXY',
    auth: { ...auth, clientSecretEnv: 'APP' },
  };

  test('secret headers, proxies and a client secret are read from their variables', () => {
    const variables = { GATEWAY: 'a', OWN_PROXY: 'http://b:c@own.example', APP: 'd', https_proxy: 'all.example:3128' };
    const { connections, proxies } = withFirst(named, variables).forServer().settings;
    expect(proxies).toEqual({ https: 'http://all.example:3128' });
    expect(connections.first).toEqual({
      api: 'openai-chat',
      secretHeaders: { 'api-key': 'a' },
      proxy: 'http://b:c@own.example',
      auth: { ...auth, clientSecret: 'd' },
    });
  });

  test('those variables are needed only where the connection is used', () => {
    expect(unsetIn(() => withFirst(named).forServer())).toEqual(['APP', 'GATEWAY', 'OWN_PROXY']);
    expect(unsetIn(() => withFirst(named).forJudging())).toEqual([]);
  });

  test.each([
    [{ proxy: 'http://name:hush@proxy.example' }, {}, 'proxyEnv'],
    [{ proxy: 'hush' }, {}, 'http://name:password@host:port'],
    [{ proxyEnv: 'OWN_PROXY' }, { OWN_PROXY: 'socks5://name:hush@proxy.example' }, 'proxyEnv'],
    [{}, { HTTPS_PROXY: 'socks5://name:hush@proxy.example' }, 'HTTPS_PROXY'],
    [{ secretHeaders: { 'api-key': 'hush' } }, {}, 'headersEnv'],
    [{ headersEnv: { 'api-key': 'hush-hush' } }, {}, 'looks more like a key'],
    [{ headers: { Host: 'hush' } }, {}, 'cannot be set'],
    [{ headers: { 'x-team': 'hush\nhush' } }, {}, 'one line'],
    [{ auth: { ...auth, clientSecret: 'hush' } }, {}, 'give its name as clientSecretEnv'],
  ])('%j with %j is refused without being repeated', (first, variables, advice) => {
    const said = problemsOf(() => withFirst(first, variables).forServer()).join();
    expect(said).toContain(advice);
    expect(said).not.toContain('hush');
  });
});
