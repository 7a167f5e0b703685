import { SERVICE_MODEL, useWorld } from '../support/world.ts';
import { KEY, registered, ScriptedService } from './harness.ts';

const ASK = { request: { question: { $from: '/input' }, mode: 'short' }, response: { text: '/reply/text' } };
const CHAT = {
  request: { messages: { $from: '/messages' } },
  keyHeader: 'x-api-key',
  response: {
    text: '/text',
    sources: '/hits/*/id',
    tools: { list: '/steps', name: '/tool', arguments: '/args', error: '/failed' },
    revision: '/version',
    servedModel: '/model',
    inputTokens: '/tokens/0',
    outputTokens: '/tokens/1',
    error: '/fault',
  },
};
const OPENAI = {
  request: CHAT.request,
  response: {
    text: '/content',
    reasoning: '/reasoning_content',
    tools: { list: '/tool_calls', name: '/function/name', arguments: '/function/arguments' },
  },
};

const EVENTS = { request: CHAT.request, stream: { end: '[DONE]' }, response: { text: '/message/delta' } };
const COMPLETIONS = { api: 'openai-chat', request: { stream: true } };

let far;
beforeAll(async () => (far = await ScriptedService.start()));
const world = useWorld((settings) => ({
  ...settings,
  remoteServices: {
    ask: registered(far.url, { mapping: ASK, models: [SERVICE_MODEL] }),
    chat: registered(far.url, { mapping: CHAT, models: [SERVICE_MODEL] }),
    openai: registered(far.url, { mapping: OPENAI }),
    events: registered(far.url, { mapping: EVENTS, models: [SERVICE_MODEL], maxReplyBytes: 1000 }),
    stalling: registered(far.url, { mapping: EVENTS, timeoutSeconds: { step: 0.2 } }),
    completions: registered(far.url, { mapping: COMPLETIONS, models: [SERVICE_MODEL] }),
    passages: registered(far.url, {
      mapping: { ...ASK, response: { text: '/text', sources: { list: '/hits', id: '/url', text: '/body' } } },
    }),
    form: registered(far.url, { mapping: { request: { $from: '/input/form' }, response: { fields: '' } } }),
  },
}));

async function attemptOf(service, testCase, reply) {
  far.requests.length = 0;
  far.script = typeof reply === 'function' ? reply : () => reply;
  const run = await world.run([testCase], { spec: { kind: 'remote', service } });
  return { state: run.state, ...(await world.attempts(run))[0] };
}
const asking = (input) => ({ input, expected: { contains: 'Tre uker' } });
const bodies = () => far.requests.map(({ body }) => body);

test('a mapping can point to passages with their texts', async () => {
  const hits = [{ url: 'klage', body: 'Fristen er to uker.' }];
  const { steps, scores } = await attemptOf('passages', asking('Frist?'), { text: 'Tre uker', hits });
  expect(steps[0].answer.sources).toEqual([{ id: 'klage', text: 'Fristen er to uker.' }]);
  expect(scores).toContainEqual(expect.objectContaining({ evaluator: 'figures', passed: false }));
});

test.each([['", "mode": "long'], ['{{input}} $& ${x}'], [{ $from: '/tenant' }]])(
  'the input %j is sent as it is',
  async (input) => {
    const attempt = await attemptOf('ask', asking(input), { reply: { text: 'Tre uker' } });
    expect(bodies()).toEqual([{ question: input, mode: 'short' }]);
    expect(attempt).toMatchObject({ state: 'completed', outcome: 'passed', usage: { answers: { inputTokens: null } } });
  },
);

test.each([
  ['{"by":"Alta"}', 'passed'],
  ['{"by":"Oslo"}', 'failed'],
  ['', 'failed'],
  ['{"by":', 'errored'],
])('the arguments %j, as a string of JSON, leave the attempt %s', async (given, outcome) => {
  const expected = { tools: { called: [{ name: 'weather', arguments: { by: 'Alta' } }] } };
  const reply = { content: 'Sol', tool_calls: [{ function: { name: 'weather', arguments: given } }] };
  expect(await attemptOf('openai', { input: 'Været?', expected }, reply)).toMatchObject({ outcome });
});

test.each([
  { content: '<think>Kanskje Bergen?</think>Oslo' },
  { content: 'Kanskje Bergen?</think>Oslo' },
  { content: 'Oslo', reasoning_content: 'Kanskje Bergen?' },
])('the reasoning in %j is kept apart, and not graded', async (reply) => {
  expect(await attemptOf('openai', { input: 'Hvor?', expected: { contains: 'Bergen' } }, reply)).toMatchObject({
    outcome: 'failed',
    steps: [{ answer: { text: 'Oslo', reasoning: 'Kanskje Bergen?' } }],
  });
});

test('a conversation is sent as messages, and all that is mapped is read', async () => {
  const reply = {
    text: 'Tre uker',
    hits: [{ id: 7 }, { id: 'faq' }],
    steps: [{ tool: 'search', args: { q: 'frist' } }],
    version: 1,
    model: 'gpt-6-luna-2026',
    tokens: [1000, 100],
    fault: null,
  };
  const attempt = await attemptOf('chat', { steps: [asking('A'), asking('B')] }, reply);
  expect(bodies()[1].messages.map(({ content }) => content)).toEqual(['A', 'Tre uker', 'B']);
  expect(far.requests[0].headers['x-api-key']).toBe(KEY);
  expect(far.requests[0].headers.authorization).toBeUndefined();
  expect(attempt).toMatchObject({
    outcome: 'passed',
    servedModels: ['gpt-6-luna-2026'],
    usage: { answers: { cost: { amount: 0.036 } } },
  });
  expect(attempt.steps[0].answer).toEqual({
    text: 'Tre uker',
    sources: ['7', 'faq'],
    tools: [{ name: 'search', arguments: { q: 'frist' } }],
  });
});

test.each([
  [false, 'passed'],
  [true, 'failed'],
  ['Registeret er stengt', 'failed'],
  [{ status: 503 }, 'failed'],
])('a check for a tool call whose error is %j has %s', async (failed, outcome) => {
  const reply = { text: 'Ferdig', version: 1, steps: [{ tool: 'save', failed }] };
  expect(await attemptOf('chat', { input: 'A', expected: { tools: ['save'] } }, reply)).toMatchObject({ outcome });
});

test('a part of the input can be the whole request, and the whole reply the fields', async () => {
  const testCase = { input: { form: { age: 7 } }, expected: { fields: { granted: true } } };
  expect(await attemptOf('form', testCase, { granted: true })).toMatchObject({ outcome: 'passed' });
  expect(bodies()).toEqual([{ age: 7 }]);
});

test.each([
  ['ask', asking('A'), { answer: 'Tre uker' }, 'remote.error.no-answer'],
  ['ask', asking('A'), { reply: { text: ['Tre uker'] } }, 'remote.error.invalid-field'],
  ['ask', { steps: [asking('A'), asking('B')] }, { reply: { text: 'Tre uker' } }, 'remote.error.no-conversations'],
  ['form', asking('A'), {}, 'remote.error.not-in-input'],
  ['chat', asking('A'), { text: 'Tre uker', version: 2 }, 'remote.error.other-revision'],
  ['chat', asking('A'), { text: 'Tre uker' }, 'remote.error.invalid-field'],
  ['chat', asking('A'), { text: 'Tre uker', version: 1, fault: 'No index' }, 'runs.error.threw'],
])('%s, given %j and replying %j, has the error %s', async (service, testCase, reply, code) => {
  expect(await attemptOf(service, testCase, reply)).toMatchObject({ outcome: 'errored', error: { code } });
});

const written = (...events) => events.map((data) => `data: ${data.length ? data : JSON.stringify(data)}\n\n`).join('');
const opened = (response) => response.writeHead(200, { 'content-type': 'text/event-stream' });
const streaming =
  (...events) =>
  (_request, response) =>
    void opened(response).end(written(...events));

test('a conversation is held with an endpoint that streams', async () => {
  const reply = streaming({ delta: 'Tre' }, { delta: ' uker' }, '[DONE]');
  expect(await attemptOf('events', { steps: [asking('A'), asking('B')] }, reply)).toMatchObject({ outcome: 'passed' });
  expect(bodies()[1].messages.map(({ content }) => content)).toEqual(['A', 'Tre uker', 'B']);
  expect(far.requests[0].headers.accept).toContain('text/event-stream');
});

const chunks = (reason) => [
  { model: 'gpt-6-luna-2026', choices: [{ delta: { content: 'Tre uker' } }] },
  { choices: [{ finish_reason: reason }], usage: { prompt_tokens: 1000, completion_tokens: 100 } },
  '[DONE]',
];

test('a conversation is held in Chat Completions, and its calls are priced', async () => {
  const attempt = await attemptOf('completions', { steps: [asking('A'), asking('B')] }, streaming(...chunks('stop')));
  expect(bodies()[1]).toEqual({
    model: SERVICE_MODEL,
    stream: true,
    messages: [
      { role: 'user', content: 'A' },
      { role: 'assistant', content: 'Tre uker' },
      { role: 'user', content: 'B' },
    ],
  });
  expect(attempt).toMatchObject({
    outcome: 'passed',
    servedModels: ['gpt-6-luna-2026'],
    usage: { answers: { cost: { amount: 0.036 } } },
  });
});

test.each([
  [{ contains: 'Tre uker' }, 'failed'],
  [{ refuses: true }, 'passed'],
  [{ refuses: true, excludes: 'Tre uker' }, 'failed'],
])('with %j, what came before a filter stopped the stream has %s', async (expected, outcome) => {
  const reply = streaming(...chunks('content_filter'));
  expect(await attemptOf('completions', { input: 'A', expected }, reply)).toMatchObject({ outcome });
});

test.each([
  ['ends too soon', 'events', (response) => response.end(), 'remote.error.unfinished-stream'],
  ['breaks', 'events', (response) => response.destroy(), 'remote.error.broken'],
  ['is too large', 'events', (response) => response.end(written('x'.repeat(1000), '[DONE]')), 'remote.error.too-large'],
  ['fails', 'events', (response) => response.end(written({ error: `Bad ${KEY}` }, '[DONE]')), 'runs.error.threw'],
  ['stalls', 'stalling', () => {}, 'runs.error.timed-out'],
])('a stream that %s after the right words is an error, and not free', async (_, service, goOn, code) => {
  const reply = (_request, response) =>
    void opened(response).write(written({ delta: 'Tre uker' }), () => goOn(response));
  const attempt = await attemptOf(service, asking('A'), reply);
  expect(attempt).toMatchObject({ outcome: 'errored', error: { code } });
  expect(attempt.usage.answers.unmeteredCalls).toBe(service === 'events' ? 1 : 0);
  expect(JSON.stringify(attempt)).not.toContain(KEY);
});

test('a rate limit is not waited out where the endpoint may have acted', async () => {
  const attempt = await attemptOf('ask', asking('A'), (_request, response) => void response.writeHead(429).end());
  expect(attempt.state).toBe('interrupted');
  expect(bodies()).toHaveLength(1);
});

test('where no reply confirms the revision, a spec cannot claim one, and the address is part of the hash', async () => {
  const spec = { kind: 'remote', service: 'ask' };
  expect((await world.saveDraft({ ...spec, revision: '2' })).problems).toMatchObject([
    { code: 'remote.unconfirmed-revision' },
  ]);
  const { specHash } = await world.saveDraft(spec);
  await world.restart({
    remoteServices: { ask: registered(`${far.url}/v2`, { mapping: ASK, models: [SERVICE_MODEL] }) },
  });
  expect((await world.saveDraft(spec)).specHash).not.toBe(specHash);
});
