import { createRequire } from 'node:module';
import { context, diag, metrics } from '@opentelemetry/api';
import { AsyncLocalStorageContextManager } from '@opentelemetry/context-async-hooks';
import { OTLPLogExporter as JsonLogs } from '@opentelemetry/exporter-logs-otlp-http';
import { OTLPLogExporter as ProtobufLogs } from '@opentelemetry/exporter-logs-otlp-proto';
import { OTLPTraceExporter as JsonTraces } from '@opentelemetry/exporter-trace-otlp-http';
import { OTLPTraceExporter as ProtobufTraces } from '@opentelemetry/exporter-trace-otlp-proto';
import { OpenAIInstrumentation } from '@opentelemetry/instrumentation-openai';
import { resourceFromAttributes } from '@opentelemetry/resources';
import { BatchLogRecordProcessor, LoggerProvider } from '@opentelemetry/sdk-logs';
import { BatchSpanProcessor, TracerProvider } from '@opentelemetry/sdk-trace';
import { chat, retrieval } from '../../libs/formats/otlp/otlp.test-support.ts';
import { SERVICE_MODEL as model, useWorld } from '../support/world.ts';
import { LIVE, watching } from './support.ts';

// Not the copy that the product imports, so patching it changes no other test.
const sdk = createRequire(import.meta.url)('openai');

const world = useWorld();
const watch = watching(world);
const cleanups = [];

beforeEach(async () => {
  await world.saveDraft();
  await watch.save({ live: LIVE });
});
afterEach(async () => {
  for (const cleanup of cleanups.splice(0)) await cleanup();
});

/** A service with OpenTelemetry's own instrumentation and exporters, which sends to the world's host. */
async function instrumented([Traces, Logs], captureMessageContent = true) {
  const base = `${await world.host.app.getUrl()}/api/tenants/${world.tenant}/otlp/v1`;
  const resource = resourceFromAttributes({ 'service.name': 'assistant' });
  const processor = (Processor, Exporter, signal) =>
    new Processor({
      exporter: new Exporter({ url: `${base}/${signal}`, compression: 'gzip' }),
      scheduledDelayMillis: 600_000,
    });
  const traces = new TracerProvider({ resource, spanProcessors: [processor(BatchSpanProcessor, Traces, 'traces')] });
  const logs = new LoggerProvider({ resource, processors: [processor(BatchLogRecordProcessor, Logs, 'logs')] });
  const warnings = [];
  const note = (...words) => warnings.push(words.join(' '));
  diag.setLogger({ warn: note, error: note, info() {}, debug() {}, verbose() {} });
  context.setGlobalContextManager(new AsyncLocalStorageContextManager().enable());

  const instrumentation = new OpenAIInstrumentation({ captureMessageContent, enabled: false });
  instrumentation.setTracerProvider(traces);
  instrumentation.setLoggerProvider(logs);
  instrumentation.setMeterProvider(metrics.getMeterProvider());
  instrumentation.enable();
  // By itself it patches only the SDK's versions before 7.
  const [definition] = instrumentation.getModuleDefinitions();
  definition.patch(sdk);
  cleanups.push(async () => {
    definition.unpatch(sdk);
    instrumentation.disable();
    await Promise.all([traces.shutdown(), logs.shutdown()]);
    for (const global of [context, diag]) global.disable();
  });
  const { baseUrl: baseURL, apiKey } = world.provider.connection('openai-chat');
  return { client: new sdk.OpenAI({ baseURL, apiKey, maxRetries: 0 }), traces, logs, warnings };
}

const user = (content) => [{ role: 'user', content }];
const exchanges = async () =>
  (await watch.answers()).map(({ input, output, sources }) => [input, output, sources]).toSorted();

describe.each([
  ['protobuf', [ProtobufTraces, ProtobufLogs]],
  ['JSON', [JsonTraces, JsonLogs]],
])("the openai SDK under OpenTelemetry's instrumentation, in %s", (_, exporters) => {
  test('gives a live answer for each final answer, by Chat and Responses, although its question went in an earlier export', async () => {
    const { client, traces, logs, warnings } = await instrumented(exporters);
    world.answer = async ({ input, tools, toolResults }) => {
      await logs.forceFlush();
      if (input === 'Feil?') return { error: 'bad-request' };
      if (tools.length > 0 && toolResults.length === 0) return { toolCalls: [{ name: 'search' }] };
      return `Svar på ${input}`;
    };
    await client.chat.completions.create({ model, messages: user('Chat?') });
    await client.responses.create({ model, instructions: 'Svar kort.', input: 'Responses?' });
    await expect(client.chat.completions.create({ model, messages: user('Feil?') })).rejects.toThrow('400');

    const [messages, tools] = [user('Verktøy?'), [{ type: 'function', function: { name: 'search' } }]];
    const { message } = (await client.chat.completions.create({ model, messages, tools })).choices[0];
    const [{ id }] = message.tool_calls;
    messages.push(message, { role: 'tool', tool_call_id: id, content: 'Kilde.' });
    await client.chat.completions.create({ model, messages, tools });
    await logs.forceFlush();
    await traces.forceFlush();

    expect(await exchanges()).toEqual([
      ['Chat?', 'Svar på Chat?', undefined],
      ['Responses?', 'Svar på Responses?', undefined],
      ['Verktøy?', 'Svar på Verktøy?', [{ id, text: 'Kilde.' }]],
    ]);
    expect(warnings).toEqual([]);
  });

  test("gives one live answer from an agent's spans and the logs of its call, with the passages and the model", async () => {
    const { client, traces, logs, warnings } = await instrumented(exporters);
    world.answer = () => ({ text: 'Tre uker.', servedModel: `${model}-1` });
    const tracer = traces.getTracer('assistant');
    await tracer.startActiveSpan('invoke_agent', async (agent) => {
      tracer.startSpan('retrieval', { attributes: retrieval({ id: 'a', content: 'Fristen er tre uker.' }) }).end();
      const { choices } = await client.chat.completions.create({ model, messages: user('Frist?') });
      agent
        .setAttributes(chat('Frist?', choices[0].message.content, { 'gen_ai.operation.name': 'invoke_agent' }))
        .end();
    });
    await traces.forceFlush();
    const answers = await watch.answers();
    expect(answers).toMatchObject([
      { input: 'Frist?', output: 'Tre uker.', model: `${model}-1`, sources: [{ id: 'a' }] },
    ]);
    await logs.forceFlush();
    expect([(await watch.answers()).length, warnings]).toEqual([1, []]);
  });

  test('is told when it captures no content', async () => {
    const { client, traces, logs, warnings } = await instrumented(exporters, false);
    await client.chat.completions.create({ model, messages: user('Chat?') });
    await client.responses.create({ model, input: 'Responses?' });
    await Promise.all([traces.forceFlush(), logs.forceFlush()]);
    expect(warnings).toEqual([0, 1].map(() => expect.stringContaining('no message content')));
    expect(await exchanges()).toEqual([]);
  });
});
