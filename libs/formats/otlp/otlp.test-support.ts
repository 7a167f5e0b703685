import * as otlp from '@opentelemetry/otlp-transformer';
import { resourceFromAttributes } from '@opentelemetry/resources';

export const SERIALIZERS = {
  traces: { protobuf: otlp.ProtobufTraceSerializer, json: otlp.JsonTraceSerializer },
  logs: { protobuf: otlp.ProtobufLogsSerializer, json: otlp.JsonLogsSerializer },
};
export const DETAILS = 'gen_ai.client.inference.operation.details';

const SCOPE = { name: 'test' };
const NOW = Date.now();
const hex = (number, length) => number.toString(16).padStart(length, 'f');
const timeOf = (ms) => [Math.floor(ms / 1000), (ms % 1000) * 1e6];

export const said = (role, content, rest) => ({ role, parts: [{ type: 'text', content }], ...rest });

/** The attributes of a call, with its messages as JSON texts. */
export const chat = (input, output, rest) => ({
  'gen_ai.operation.name': 'chat',
  'gen_ai.input.messages': JSON.stringify([said('system', 'Svar kort.'), said('user', input)]),
  'gen_ai.output.messages': JSON.stringify([said('assistant', output, { finish_reason: 'stop' })]),
  ...rest,
});
export const retrieval = (...documents) => ({
  'gen_ai.operation.name': 'retrieval',
  'gen_ai.retrieval.documents': JSON.stringify(documents),
});

/** Events in the older form. */
export const asked = (content, rest) => ({
  attributes: { 'event.name': 'gen_ai.user.message' },
  body: { content },
  ...rest,
});
export const chose = (content, rest, choice) => ({
  attributes: { 'event.name': 'gen_ai.choice' },
  body: { index: 0, finish_reason: 'stop', message: { content }, ...choice },
  ...rest,
});

/** An export as OpenTelemetry's own code writes it. Ids are small numbers, and `at` is in milliseconds. */
export function exportOf(signal, encoding, items) {
  const resources = new Map();
  const records = items.map(
    ({ trace = 1, span = 1, parent, at = NOW, service = 'assistant', events = [], ...rest }) => {
      if (!resources.has(service)) resources.set(service, resourceFromAttributes({ 'service.name': service }));
      const context = trace
        ? { traceId: hex(trace * 16 ** 4, 32), spanId: hex(span * 16 ** 4, 16), traceFlags: 1 }
        : undefined;
      const common = {
        resource: resources.get(service),
        instrumentationScope: SCOPE,
        attributes: {},
        droppedAttributesCount: 0,
      };
      const time = timeOf(at);
      if (signal === 'logs') return { ...common, spanContext: context, hrTime: time, hrTimeObserved: time, ...rest };
      return {
        ...common,
        name: 'span',
        kind: 2,
        spanContext: () => context,
        parentSpanContext: parent && { ...context, spanId: hex(parent * 16 ** 4, 16) },
        startTime: time,
        endTime: time,
        status: { code: 0 },
        links: [],
        events: events.map((event) => ({ time, ...event })),
        droppedEventsCount: 0,
        droppedLinksCount: 0,
        ...rest,
      };
    },
  );
  return Buffer.from(SERIALIZERS[signal][encoding].serializeRequest(records));
}
