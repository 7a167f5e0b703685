import { connect } from 'node:net';
import { gzipSync } from 'node:zlib';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter } from '@nestjs/platform-fastify';
import { EvalModule, LiveAnswers } from '#platform';
import { TestHost } from '#testing';
import { asked, chat, chose, exportOf, retrieval, SERIALIZERS } from '../../libs/formats/otlp/otlp.test-support.ts';
import { Server } from '../../apps/server/http/server.ts';
import { HeldParts } from '../../libs/platform/watching/otlp/held-parts.ts';
import { dump } from '../audit/support.ts';
import { eventually, times, useWorld } from '../support/world.ts';
import { LIVE, watching } from './support.ts';

const world = useWorld((settings) => ({
  ...settings,
  limits: { otlpBytes: 200_000, answerBytes: 5000 },
}));
const watch = watching(world);

const TYPES = { protobuf: 'application/x-protobuf', json: 'application/json' };
const FRIST = { attributes: chat('Frist?', 'Tre uker.') };

async function post(signal, encoding, body, { headers, base } = {}) {
  const url = `${base ?? (await world.host.app.getUrl())}/api/tenants/${world.tenant}/otlp/v1/${signal}`;
  const response = await fetch(url, { method: 'POST', body, headers: { 'content-type': TYPES[encoding], ...headers } });
  return Object.assign(response, { content: Buffer.from(await response.arrayBuffer()) });
}

/** Gives what was not taken, if anything. */
async function send(signal, ...items) {
  const response = await post(signal, 'protobuf', exportOf(signal, 'protobuf', items));
  expect([response.status, response.headers.get('content-type')]).toEqual([200, TYPES.protobuf]);
  return SERIALIZERS[signal].protobuf.deserializeResponse(response.content).partialSuccess;
}

async function watched(live) {
  await world.saveDraft();
  await watch.save({ live: { ...LIVE, ...live } });
}
const held = () => world.sql('SELECT key, sealed FROM trace_parts');

test('an answer counts once, whether it is sent again, as an event too, or by its agent in a later export', async () => {
  await watched();
  const agent = { span: 2, attributes: { ...FRIST.attributes, 'gen_ai.operation.name': 'invoke_agent' } };
  const span = { parent: 2, attributes: { ...FRIST.attributes, 'gen_ai.response.model': 'gpt-6-luna-1' } };
  for (const item of [span, span, agent]) expect(await send('traces', item)).toBeUndefined();
  expect(await send('logs', asked('Frist?'), chose('Tre uker.'))).toBeUndefined();
  await watch.untilScored();
  expect(await watch.answers()).toMatchObject([
    { input: 'Frist?', output: 'Tre uker.', model: 'gpt-6-luna-1', outcome: 'passed' },
  ]);
});

test('a question and passages outlast a restart, and nothing that is stored meanwhile can be read', async () => {
  await watched();
  const question = asked('Hemmelig: jeg har 912 34 567 og konto NO93 8601 1117 947.');
  expect(
    await send('traces', { span: 2, attributes: retrieval({ id: 'a', content: 'Hemmelig kilde.' }) }),
  ).toBeUndefined();
  for (const _ of 'ab') expect(await send('logs', question)).toBeUndefined();
  expect(await held()).toHaveLength(2);
  const stored = [...(await dump(world)), ...(await held()).map(({ sealed }) => atob(sealed))];
  expect(stored.filter((row) => row.includes('Hemmelig') || /trace_parts.*f{20}/.test(row))).toEqual([]);

  const [{ seed }] = await world.sql('SELECT seed FROM watches');
  const ids = { trace: '10000'.padStart(32, 'f'), span: '10000'.padStart(16, 'f') };
  const opened = await new HeldParts({ seed, language: 'en' }).find(
    { rows: (...query) => world.sql(...query) },
    [ids],
    1e6,
  );
  expect(opened(ids).at(-1).input).toMatch(/^Hemmelig: jeg har \[\D+\] og konto \[\D+\]\.$/);

  await world.restart();
  expect(await send('logs', chose('Tre uker.'))).toBeUndefined();
  expect(await watch.answers()).toMatchObject([
    {
      input: expect.stringMatching(/^Hemmelig\D+$/),
      output: 'Tre uker.',
      sources: [{ id: 'a', text: 'Hemmelig kilde.' }],
    },
  ]);
});

test('a number in an answer is checked against a question and passages that were masked before it came', async () => {
  await watched({ expected: { figures: true } });
  for (const [trace, number] of [
    [1, '22 33 44 55'],
    [2, '22 33 44 66'],
  ]) {
    await send('traces', { trace, span: 2, attributes: retrieval({ id: 'a', content: 'Ring oss på 22 33 44 55.' }) });
    await send('logs', asked('Jeg har 912 34 567. Hvem ringer jeg?', { trace }));
    await send('logs', chose(`Ring ${number}.`, { trace }));
  }
  await watch.untilScored();
  const [invented, right] = await watch.answers();
  expect([right.outcome, invented.outcome]).toEqual(['passed', 'failed']);
  const maskIn = (text) => /\[.*?\]/.exec(text)[0];
  const masksOf = ({ input, sources, output }) => new Set([input, sources[0].text, output].map(maskIn)).size;
  expect([masksOf(right), masksOf(invented)]).toEqual([2, 3]);
  // Letters that followed from the number would let anyone with the database try out numbers.
  expect([right.input, invented.input]).toEqual(times(2, () => expect.stringMatching(/har \[phone number Z[AB]\]/)));
});

test("a holdout case's question stays hidden, although it was masked before its answer came", async () => {
  await watched();
  const questions = ['Hvem har 912 34 567?', 'Hvem har 998 76 543?'];
  await world.saveCases([{ input: questions[0], expected: 'Kari.', split: 'holdout' }]);
  await send('logs', ...questions.map((question, n) => asked(question, { trace: n + 1 })));
  await send('logs', chose('Kari.', { trace: 1 }), chose('Ola.', { trace: 2 }));
  const reader = { ...world.caller, permissions: ['view', 'view-live'] };
  expect((await world.host.get(LiveAnswers).list(reader, 'assistant')).items).toMatchObject([{ output: 'Ola.' }]);
  expect(await watch.answers()).toHaveLength(2);
});

test('only the questions of the sample are held, each of them gets its answer, and they go after an hour', async () => {
  await watched({ share: 0.25 });
  await send('logs', ...times(200, (n) => asked(`Spørsmål ${n}`, { trace: n + 1 })));
  const { length } = await held();
  expect(Math.abs(length - 50)).toBeLessThan(30);
  expect(await send('logs', ...times(200, (n) => chose(`Svar ${n}`, { trace: n + 1 })))).toBeUndefined();
  expect((await watch.answers()).map(({ input, output }) => input.slice(9) === output.slice(5))).toEqual(
    times(length, () => true),
  );

  await world.sql(
    `UPDATE trace_parts SET received_at = now() - interval '61 minutes' WHERE seq > (SELECT min(seq) FROM trace_parts)`,
  );
  await world.restart();
  await eventually(async () => (await held()).length === 1);
});

test("another tenant's question is not joined to an answer", async () => {
  await watched();
  await send('logs', asked('Frist?'));
  world.tenant += '-other';
  await watched();
  expect((await send('logs', chose('Tre uker.'))).errorMessage).toContain('without its question');
  expect(await watch.answers()).toEqual([]);
});

test('nothing is stored without a watch, and the reply says so', async () => {
  await world.saveDraft();
  const loss = await send(
    'logs',
    asked('Frist?'),
    chose('Tre uker.'),
    asked('Pris?', { span: 2, service: 'not a\0name' }),
  );
  expect(loss).toEqual({
    rejectedLogRecords: 3,
    errorMessage: expect.stringMatching(/assistant has no watch.*not a.name has no watch/s),
  });
  expect([await held(), await watch.answers()]).toEqual([[], []]);
});

test('the reply names each cause for what is not taken, and the rest is taken', async () => {
  await watched();
  const items = [
    { attributes: { 'gen_ai.operation.name': 'chat' } },
    { attributes: chat('Frist?', 'x'.repeat(5001)) },
    { attributes: { ...FRIST.attributes, 'gen_ai.input.messages': '[{"ro' } },
    { ...FRIST, at: 1000 },
    { attributes: chat('Tomt?\0', '', { 'gen_ai.response.model': '\0' }) },
  ].map((item, n) => ({ ...item, trace: n + 1 }));
  const { partialSuccess } = JSON.parse((await post('traces', 'json', exportOf('traces', 'json', items))).content);
  expect(partialSuccess.rejectedSpans).toBe('4');
  for (const cause of ['no message content', 'longer than', 'could not be read', 'older than'])
    expect(partialSuccess.errorMessage).toContain(cause);
  await watch.untilScored();
  expect(await watch.answers()).toMatchObject([{ input: 'Tomt?\0', output: '', outcome: 'failed' }]);
});

test('while too many answers wait, an export gets 429 and can be sent again, and its questions and other services are taken', async () => {
  await watched({ expected: { criteria: ['Er kort'] }, share: 1 });
  const other = watching(world, 'other');
  await world.saveDraft(undefined, 'other');
  await other.save({ live: LIVE });
  const { judge } = world;
  const { promise, resolve } = Promise.withResolvers();
  world.judge = (request) => promise.then(() => judge(request));
  await world.restart({ limits: { waitingAnswers: 1 } });
  await send('traces', FRIST);
  const items = [asked('Frist?', { trace: 2 }), chose('Tre uker.', { trace: 2 }), asked('Pris?', { trace: 3 })];
  items.push(asked('Hei?', { service: 'other' }), chose('Hei.', { service: 'other' }));
  const refused = await post('logs', 'json', exportOf('logs', 'json', items));
  expect([refused.status, refused.headers.get('retry-after'), JSON.parse(refused.content).code]).toEqual([
    429,
    '30',
    8,
  ]);
  resolve();
  expect(await other.answers()).toHaveLength(1);
  await watch.untilScored();
  expect(await send('logs', chose('Gratis.', { trace: 3 }))).toBeUndefined();
  await watch.untilScored();
  await send('logs', ...items);
  expect(await watch.answers()).toHaveLength(3);
  await world.restart();
});

test('a tenant that has many exports under way gets 429, until they have ended', async () => {
  const head = `POST /api/tenants/${world.tenant}/otlp/v1/logs HTTP/1.1\r\nhost: a\r\ncontent-type: ${TYPES.protobuf}\r\ncontent-length: 9\r\n\r\n`;
  const sockets = times(16, () => connect(world.host.app.getHttpServer().address().port, '127.0.0.1'));
  for (const socket of sockets) socket.write(head);
  await new Promise((resolve) => setTimeout(resolve, 100));
  const status = async () => (await post('logs', 'protobuf', '')).status;
  await eventually(async () => (await status()) === 429);
  expect((await post('logs', 'protobuf', '')).headers.get('retry-after')).toBe('1');
  for (const socket of sockets) socket.destroy();
  await eventually(async () => (await status()) === 200);
});

const HOSTS = {
  Express: async () => ({ base: await world.host.app.getUrl(), close: async () => {} }),
  async Fastify(options) {
    const root = { module: class Host {}, imports: [EvalModule.forRoot({ ...options, prefix: '' })] };
    const app = await NestFactory.create(root, new FastifyAdapter({ forceCloseConnections: true }), {
      logger: ['error'],
    });
    await app.listen(0, '127.0.0.1');
    return { base: await app.getUrl(), close: () => app.close() };
  },
  async 'the server'(options) {
    const server = await Server.create(options);
    await server.listen('127.0.0.1', 0);
    return { base: server.url, close: () => server.close() };
  },
};

test.each(Object.keys(HOSTS))(
  'on %s, both encodings are read, also compressed, and a refusal is a Status',
  async (name) => {
    await watched();
    const resolveAccess = ({ headers }) => ({ ...world.caller, permissions: [headers['x-permissions'] ?? 'report'] });
    if (name !== 'Express') await world.host.close();
    const { base, close } = await HOSTS[name]({ ...world.options, resolveAccess });
    const outcome = async (encoding, body, headers) => {
      const { status, headers: given, content } = await post('traces', encoding, body, { base, headers });
      // In protobuf, the code is field 1 and the message is field 2.
      const isProtobuf = given.get('content-type') === TYPES.protobuf;
      const { code, message } = isProtobuf
        ? { code: content[1], message: content.toString('utf8', 4) || undefined }
        : JSON.parse(content);
      expect(isProtobuf).toBe(encoding === 'protobuf' && !headers?.['content-type']);
      return [status, code, message];
    };
    const GZIP = { 'content-encoding': 'gzip' };
    try {
      for (const [n, encoding] of Object.keys(TYPES).entries()) {
        const [plain, other] = [1, 3].map((trace) => exportOf('traces', encoding, [{ ...FRIST, trace: trace + n }]));
        expect(await outcome(encoding, plain)).toEqual([200, undefined, undefined]);
        expect(await outcome(encoding, gzipSync(other), GZIP)).toEqual([200, undefined, undefined]);
        expect(await outcome(encoding, plain, { 'x-permissions': 'view' })).toEqual([
          403,
          7,
          expect.stringContaining('send live answers'),
        ]);
        // The host's own parser refuses these first.
        if (name === 'Express' && encoding === 'json') continue;
        expect(await outcome(encoding, plain.subarray(0, -5))).toEqual([
          400,
          3,
          expect.stringMatching(new RegExp(encoding, 'i')),
        ]);
        expect(await outcome(encoding, gzipSync(Buffer.alloc(200_001)), GZIP)).toEqual([
          413,
          8,
          expect.stringContaining('otlpBytes'),
        ]);
      }
      expect(await outcome('protobuf', 'a', { 'content-type': 'text/plain' })).toEqual([
        415,
        3,
        expect.stringContaining('x-protobuf'),
      ]);
      expect(await outcome('protobuf', 'a', { 'content-encoding': 'zstd' })).toEqual([
        415,
        3,
        expect.stringContaining('gzip'),
      ]);
    } finally {
      await close();
      if (name !== 'Express') world.host = await TestHost.start(world.options);
    }
    expect(await watch.answers()).toHaveLength(4);
  },
);
