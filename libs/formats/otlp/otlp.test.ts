import { gzipSync } from 'node:zlib';
import fc from 'fast-check';
import { DEFAULT_LIMITS } from '#contracts';
import { otlpReply, readOtlp, withParts } from './index.ts';
import { asked, chat, chose, DETAILS, exportOf, retrieval, said, SERIALIZERS } from './otlp.test-support.ts';

const readBody = (signal, encoding, body, limits) =>
  readOtlp({ signal, encoding, body }, { ...DEFAULT_LIMITS, ...limits });

/** Every example is read in both encodings. */
async function read(signal, items) {
  const [first, second] = await Promise.all(
    ['protobuf', 'json'].map((encoding) => readBody(signal, encoding, exportOf(signal, encoding, items))),
  );
  expect(second).toEqual(first);
  const answers = first.answers.map((answer) =>
    withParts(
      answer,
      first.parts.filter(({ trace }) => trace === answer.trace),
    ),
  );
  return { ...first, answers, causes: first.rejections.map(({ cause }) => cause) };
}
const spans = (...items) => read('traces', items);
const logs = (...items) => read('logs', items);

const [INPUT, OUTPUT] = ['gen_ai.input.messages', 'gen_ai.output.messages'];
const FRIST = { service: 'assistant', input: 'Frist?', output: 'Tre uker.' };
const CHAT = chat('Frist?', 'Tre uker.');
const STRUCTURED = { ...CHAT, [INPUT]: JSON.parse(CHAT[INPUT]), [OUTPUT]: JSON.parse(CHAT[OUTPUT]) };
const AGENT = { ...CHAT, 'gen_ai.operation.name': 'invoke_agent' };
const NOTHING = { answers: [], parts: [], rejections: [] };
const TOOL_CALL = { type: 'tool_call', id: 't1', name: 'søk' };
const replying = (parts, finish_reason = 'stop') => ({
  ...CHAT,
  [OUTPUT]: [{ role: 'assistant', parts, finish_reason }],
});
/** As the conventions now have it, with the reason beside the messages. */
const finishing = (reason, ...messages) => ({
  ...CHAT,
  [OUTPUT]: messages.map((parts) => ({ role: 'assistant', parts })),
  'gen_ai.response.finish_reasons': [reason],
});
const [TEXT, REASONING] = [
  { type: 'text', content: 'Tre uker.' },
  { type: 'reasoning', content: 'Hm' },
];
const details = (attributes) => ({ eventName: DETAILS, attributes });
const spanEvent = (name, body) => ({ name, attributes: { 'gen_ai.event.content': JSON.stringify(body) } });

test('each form of the conventions gives the same answer, with the same id', async () => {
  const forms = [
    await spans({ attributes: CHAT }),
    await spans({ attributes: STRUCTURED }),
    await spans({ attributes: AGENT, span: 2 }),
    await spans({ attributes: finishing('stop', [REASONING], [TEXT]) }),
    await spans({ events: [{ name: DETAILS, attributes: CHAT }] }),
    await spans({
      events: [
        spanEvent('gen_ai.user.message', asked('Frist?').body),
        spanEvent('gen_ai.choice', chose('Tre uker.').body),
      ],
    }),
    await logs(details(STRUCTURED)),
    await logs(details({ [INPUT]: STRUCTURED[INPUT] }), details({ [OUTPUT]: STRUCTURED[OUTPUT] })),
    await logs(
      asked('Hei'),
      asked([{ type: 'text', text: 'Frist?' }]),
      chose('Tre uker.'),
      chose('Annet.', {}, { index: 1 }),
    ),
  ];
  const { id } = forms[0].answers[0];
  for (const form of forms) expect(form).toMatchObject({ answers: [{ ...FRIST, id }], parts: [], rejections: [] });
  expect((await spans({ attributes: CHAT, trace: 2 })).answers[0].id).not.toBe(id);
});

test('an answer has the model that served it, the time that it ended, and the service that is named nearest to it', async () => {
  const attributes = {
    ...CHAT,
    'gen_ai.request.model': 'a',
    'gen_ai.response.model': 'a-1',
    'etterprov.service': 'other',
  };
  const { answers } = await spans({ attributes, at: 1_800_000_000_123 });
  expect(answers).toMatchObject([{ service: 'other', model: 'a-1', at: 1_800_000_000_123 }]);
});

test.each([
  ['an embedding', { attributes: { ...CHAT, 'gen_ai.operation.name': 'embeddings' } }],
  ['a span that failed', { attributes: CHAT, status: { code: 2 } }],
  ['a call with an error', { attributes: { ...CHAT, 'error.type': 'timeout' } }],
  ['a stream that broke off', { attributes: replying([{ type: 'text', content: 'Tre' }], 'error') }],
  [
    'a turn that ends in a call to a tool',
    { attributes: replying([{ type: 'text', content: 'Jeg søker.' }, TOOL_CALL]) },
  ],
  [
    'such a turn without content',
    { attributes: { 'gen_ai.operation.name': 'chat', 'gen_ai.response.finish_reasons': ['tool_calls'] } },
  ],
  ['a stream whose span says that it broke off', { attributes: finishing('error', [TEXT]) }],
  [
    'a remark that stands before a call to a tool, as a message of its own',
    { attributes: finishing('stop', [TEXT], [TOOL_CALL]) },
  ],
  [
    "an agent's remark before its last tool",
    {
      attributes: {
        ...AGENT,
        [OUTPUT]: [
          { role: 'assistant', parts: [TEXT, TOOL_CALL] },
          { role: 'tool', content: 'Kilde.' },
        ],
      },
    },
  ],
  ['an image', { attributes: replying([{ type: 'blob', modality: 'image' }]) }],
  ['a span that is marked to be ignored', { attributes: { ...CHAT, 'etterprov.ignore': true } }],
  ['a span of something else', { attributes: { 'http.route': '/' } }],
])('%s is no answer, and no loss', async (_, span) => {
  expect(await spans(span)).toMatchObject(NOTHING);
});

test('neither is a call to a tool in the older events, or an ordinary log record', async () => {
  const calling = chose('Jeg søker.', {}, { message: { content: 'Jeg søker.', tool_calls: [{ id: 't1' }] } });
  expect(await logs(asked('Frist?'), calling, { body: 'Startet', span: 2 })).toMatchObject(NOTHING);
});

test('answers that are empty, cut short or refused count, or the rate would be too good', async () => {
  const { answers } = await spans(
    { span: 1, attributes: replying([]) },
    { span: 2, attributes: replying([{ type: 'reasoning', content: 'Hm' }], 'length') },
    { span: 3, attributes: replying([{ type: 'refusal', refusal: 'Nei.' }]) },
    { span: 4, attributes: replying([], 'content_filter') },
    { span: 5, attributes: finishing('stop', [REASONING]) },
    { span: 6, attributes: finishing('max_tokens', [REASONING]) },
    { span: 7, attributes: finishing('content_filter', []) },
    { span: 8, attributes: finishing('refusal', [TEXT]) },
  );
  expect(answers.map(({ input, output, refused }) => [input, output, refused])).toEqual([
    ['Frist?', undefined, false],
    ['Frist?', undefined, false],
    ['Frist?', 'Nei.', true],
    ['Frist?', undefined, true],
    ['Frist?', undefined, false],
    ['Frist?', undefined, false],
    ['Frist?', undefined, true],
    ['Frist?', 'Tre uker.', true],
  ]);
});

test("a stream's item of reasoning is not taken for an empty answer", async () => {
  for (const parts of [[], [{ type: 'reasoning', text: 'Hm' }]])
    for (const attributes of [replying(parts), finishing('stop', parts)])
      expect(await logs(details({ [OUTPUT]: attributes[OUTPUT] }))).toMatchObject(NOTHING);
});

test("an agent's answer counts once, with the model and the tools' results of the calls inside it", async () => {
  const result = { role: 'user', parts: [{ type: 'tool_call_response', id: 't1', response: { uker: 3 } }] };
  const last = { ...CHAT, [INPUT]: [said('user', 'Kilder: … Frist?'), result], 'gen_ai.response.model': 'a-1' };
  const steps = [{ role: 'assistant', parts: [TOOL_CALL] }, said('assistant', 'Tre uker.')];
  expect(
    await spans(
      { span: 3, parent: 2, attributes: chat('Skriv om: Frist?', 'klagefrist', { 'gen_ai.response.model': 'mini' }) },
      { span: 4, parent: 2, attributes: last },
      { span: 5, parent: 2, attributes: { 'gen_ai.operation.name': 'chat' } },
      { span: 2, parent: 1 },
      { span: 1, attributes: { ...AGENT, [OUTPUT]: steps } },
    ),
  ).toMatchObject({
    answers: [{ ...FRIST, model: 'a-1', sources: [{ id: 't1', text: '{"uker":3}' }] }],
    rejections: [],
  });
});

test('spans that are each other’s parents lose no answer', async () => {
  const circle = [1, 2].map((span) => ({ span, parent: 3 - span, attributes: chat('Frist?', `Svar ${span}`) }));
  expect((await spans(...circle)).answers).toHaveLength(2);
});

test('an answer has the passages that its trace had found by then, each once', async () => {
  const tool = {
    'gen_ai.operation.name': 'execute_tool',
    'gen_ai.tool.name': 'søk',
    'gen_ai.tool.call.result': 'Fra verktøyet.',
  };
  const { answers } = await spans(
    { span: 2, at: 1000, attributes: retrieval({ id: 'a', score: 1, content: 'Fristen er tre uker.' }, { id: 'b' }) },
    { span: 3, at: 1000, attributes: tool },
    { span: 4, at: 1000, attributes: tool },
    { span: 5, at: 3000, attributes: retrieval({ id: 'later' }) },
    { span: 6, at: 1000, attributes: retrieval({ id: 'elsewhere' }), trace: 2 },
    { at: 2000, attributes: CHAT },
  );
  expect(answers[0].sources).toEqual([
    { id: 'a', text: 'Fristen er tre uker.' },
    'b',
    { id: 'søk', text: 'Fra verktøyet.' },
  ]);
});

test('wherever the events of two calls are split between exports, each answer gets its own question and passages', async () => {
  const tool = { attributes: { 'event.name': 'gen_ai.tool.message' }, body: { id: 't1', content: 'Kilde.' } };
  const events = [
    asked('Hei'),
    asked('Frist?'),
    tool,
    asked('Pris?', { span: 2 }),
    chose('Gratis.', { span: 2 }),
    chose('Tre uker.'),
  ];
  for (let cut = 0; cut < events.length; cut++) {
    const [early, late] = [await logs(...events.slice(0, cut)), await logs(...events.slice(cut))];
    expect(
      [...early.answers, ...late.answers.map((answer) => withParts(answer, early.parts))].toSorted((a, b) =>
        a.input.localeCompare(b.input),
      ),
    ).toMatchObject([
      { ...FRIST, sources: [{ id: 't1', text: 'Kilde.' }] },
      { input: 'Pris?', output: 'Gratis.', sources: [] },
    ]);
  }
});

test('what cannot be used is named with its cause, and the rest is read', async () => {
  const { answers, causes } = await spans(
    { span: 1, attributes: { 'gen_ai.operation.name': 'chat' } },
    { span: 2, attributes: { ...CHAT, [INPUT]: CHAT[INPUT].slice(0, 50) } },
    { span: 3, attributes: { ...CHAT, [INPUT]: '['.repeat(20_000) + ']'.repeat(20_000) } },
    { span: 4, attributes: CHAT },
  );
  expect([answers.length, causes]).toEqual([1, ['no-content', 'unreadable', 'unreadable']]);
  expect((await logs(asked(undefined), asked('Frist?', { trace: 0 }))).causes).toEqual(['no-content', 'no-trace']);
});

test('whole events outside any trace are told apart', async () => {
  const { answers } = await logs(...[1000, 2000].map((at) => ({ ...details(CHAT), trace: 0, at })));
  expect(new Set(answers.map(({ id }) => id)).size).toBe(2);
});

test('an id does not give away a number that is masked', async () => {
  const ids = [];
  for (const number of ['912 34 567', '998 76 543'])
    ids.push((await spans({ attributes: chat('?', `Ring ${number}.`) })).answers[0].id);
  expect(ids[0]).toBe(ids[1]);
});

describe('on generated exports', () => {
  const text = fc.string({ unit: 'grapheme', maxLength: 8 });
  const { anything } = fc.letrec((tie) => ({
    anything: fc.oneof(
      { maxDepth: 3 },
      text,
      fc.integer(),
      fc.boolean(),
      fc.array(tie('anything'), { maxLength: 3 }),
      fc.dictionary(fc.constantFrom('role', 'parts', 'type', 'content', 'message', 'id'), tie('anything')),
    ),
  }));
  const part = fc.record({
    type: fc.constantFrom('text', 'text', 'text', 'tool_call', 'tool_call_response', 'reasoning'),
    content: text,
    response: anything,
  });
  const messages = (role) => {
    const list = fc.array(
      fc.record({ role: fc.constant(role), parts: fc.array(part, { minLength: 1, maxLength: 2 }) }),
      { minLength: 1, maxLength: 2 },
    );
    return fc.oneof(
      list,
      list,
      list.map((each) => JSON.stringify(each)),
      anything,
    );
  };
  const id = fc.integer({ min: 1, max: 6 });
  const item = fc.record({
    trace: id,
    span: id,
    parent: id,
    at: fc.integer({ min: 0, max: 4e12 }),
    service: fc.constantFrom('a', 'æ'),
    eventName: fc.constantFrom(DETAILS, DETAILS, 'gen_ai.choice', 'gen_ai.user.message', 'gen_ai.tool.message'),
    body: anything,
    attributes: fc.record({
      'gen_ai.operation.name': fc.constantFrom('chat', 'invoke_agent'),
      [INPUT]: messages('user'),
      [OUTPUT]: messages('assistant'),
    }),
  });
  const exports = fc.tuple(fc.constantFrom('traces', 'logs'), fc.array(item, { maxLength: 6 }));

  test('JSON and protobuf agree, also compressed and when read again', async () => {
    let answers = 0;
    const property = fc.asyncProperty(exports, async ([signal, items]) => {
      const { parts, rejections, ...first } = await read(signal, items);
      const again = await readBody(signal, 'protobuf', gzipSync(exportOf(signal, 'protobuf', items)));
      expect(again).toMatchObject({ parts, rejections, answers: first.answers.map(({ id }) => ({ id })) });
      answers += first.answers.length;
    });
    await fc.assert(property, { seed: 1, numRuns: 150 });
    expect(answers).toBeGreaterThan(50);
  });

  test('one that is damaged is read or refused, and never fails in another way', () => {
    const property = fc.asyncProperty(
      exports,
      fc.constantFrom('protobuf', 'json'),
      fc.nat(),
      fc.nat(255),
      async ([signal, items], encoding, at, byte) => {
        const body = exportOf(signal, encoding, items);
        body[at % body.length] = byte;
        expect(
          await readBody(signal, encoding, body).then(
            () => 400,
            ({ status }) => status,
          ),
        ).toBe(400);
      },
    );
    return fc.assert(property, { seed: 2, numRuns: 200 });
  });
});

describe('a request', () => {
  const json = (value) => Buffer.from(JSON.stringify(value));
  const withSpan = (span) => json({ resourceSpans: [{ scopeSpans: [{ spans: [span] }] }] });
  const deep = (levels) => (levels ? { a: deep(levels - 1) } : 1);
  const tooDeep = (encoding) => exportOf('traces', encoding, [{ attributes: { [INPUT]: deep(40) } }]);

  test.each([
    ['protobuf', exportOf('traces', 'protobuf', [{ attributes: CHAT }]).subarray(0, -9), 'not OTLP in protobuf'],
    ['protobuf', exportOf('logs', 'protobuf', [asked('Frist?')]), /not OTLP in protobuf|\/v1\/logs/],
    ['protobuf', gzipSync('x'.repeat(100)).subarray(0, -9), 'gzip'],
    ['protobuf', tooDeep('protobuf'), 'depth'],
    ['json', tooDeep('json'), 'more than 30 levels'],
    ['json', Buffer.from('{"resourceSpans": [Frist?'), 'not a JSON object'],
    ['json', json([]), 'not a JSON object'],
    ['json', json({ resourceSpans: {} }), 'resourceSpans must be a list'],
    ['json', json({ resource_spans: [] }), 'resource_spans'],
    ['json', exportOf('logs', 'json', [asked('Frist?')]), 'resourceLogs'],
    ['json', withSpan({ traceId: 'W47/95gDgQPSabYzgT/GDA==' }), 'hexadecimal'],
  ])('in %s is refused with its cause (%#)', async (encoding, body, cause) => {
    await expect(readBody('traces', encoding, body)).rejects.toThrow(cause);
  });

  test.each([
    ['otlpBytes', 'json', () => Buffer.alloc(1001), 1000],
    ['otlpBytes', 'json', () => gzipSync(Buffer.alloc(100_000)), 1000],
    ['otlpFields', 'json', () => Buffer.alloc(2_000_001, '[')],
    ['otlpFields', 'protobuf', () => Buffer.alloc(4_000_002, '\x10\x01')],
  ])('past %s in %s is refused (%#)', async (limit, encoding, body, otlpBytes = 1e7) => {
    await expect(readBody('traces', encoding, body(), { otlpBytes })).rejects.toMatchObject({
      status: 413,
      params: { limit },
    });
  });

  test('that is empty, or has fields that we do not know, is read', async () => {
    expect(await readBody('logs', 'protobuf', Buffer.of())).toEqual(NOTHING);
    expect(await readBody('logs', 'json', json({ later: 1, resourceLogs: null }))).toEqual(NOTHING);
  });

  test('loses no answer to a character that was cut in two', async () => {
    const body = exportOf('logs', 'protobuf', [asked('Frist?'), chose('Tre uker.')]);
    body[body.indexOf('uker.') + 4] = 0xc3;
    expect((await readBody('logs', 'protobuf', body)).answers).toMatchObject([{ output: 'Tre uker\ufffd' }]);
  });
});

test.each(['protobuf', 'json'])("OpenTelemetry's own code reads our replies in %s", async (encoding) => {
  for (const [signal, count] of [
    ['traces', 'rejectedSpans'],
    ['logs', 'rejectedLogRecords'],
  ]) {
    const replyOf = async (...loss) =>
      SERIALIZERS[signal][encoding].deserializeResponse(await otlpReply({ signal, encoding }, ...loss));
    const { partialSuccess } = await replyOf(3, 'Hvorfor.');
    expect([Number(partialSuccess[count]), partialSuccess.errorMessage]).toEqual([3, 'Hvorfor.']);
    expect(await replyOf(0, '')).toEqual({});
  }
});
