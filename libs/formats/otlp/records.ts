import { pacer } from '../pace.ts';
import { malformed } from './refusals.ts';
import { type Fields, idIn, isFields, listIn, numberOf, pairsOf, textOf, valueOf } from './values.ts';
import type { Signal } from './wire.ts';

/** A span, an event on a span, or a log record. */
export interface Entry {
  /** An event's name. A span has none. */
  event?: string;
  attributes: Fields;
  body?: unknown;
  /** When it ended, in milliseconds. */
  at?: number;
}

/** All that an export holds about one span. */
export interface Operation {
  service: string;
  trace?: string;
  span?: string;
  parent?: string;
  hasFailed: boolean;
  entries: Entry[];
  /** How many spans or log records of the export it stands for. */
  records: number;
}

const NESTING = {
  traces: ['resourceSpans', 'scopeSpans', 'spans'],
  logs: ['resourceLogs', 'scopeLogs', 'logRecords'],
} as const;

const STATUS_ERROR = 2;
const WANTED = /^(gen_ai\.(?!tool\.definitions)|etterprov\.|(service\.name|event\.name|error\.type)$)/;

/** In the export's order. Log records that are no GenAI events are left out. */
export async function operationsIn(request: unknown, signal: Signal): Promise<Operation[]> {
  const [resources, scopes, records] = NESTING[signal];
  refuseOtherKind(request, resources);
  const operations = new Map<unknown, Operation>();
  const pace = pacer();
  for (const group of listIn(request, resources)) {
    const resource = attributesOf(group.resource);
    for (const record of listIn(group, scopes).flatMap((scope) => listIn(scope, records))) {
      await pace();
      const found = signal === 'traces' ? fromSpan(record, resource) : fromLog(record, resource);
      if (!found) continue;
      const key = found.trace && found.span ? `${found.trace} ${found.span} ${found.service}` : found;
      const known = operations.get(key);
      if (!known) operations.set(key, found);
      else {
        for (const entry of found.entries) known.entries.push(entry);
        known.records++;
      }
    }
  }
  return [...operations.values()];
}

/** Unknown fields are ignored, as OTLP asks, but an export that holds only these would be lost without a word. */
function refuseOtherKind(request: unknown, expected: string): void {
  if (!isFields(request)) throw malformed('json');
  const other = Object.keys(request).find(
    (name) => /^resource_?(spans|logs|metrics)$/i.test(name) && name !== expected,
  );
  if (other) throw malformed('other-kind', { found: other, expected });
}

function fromSpan(span: Fields, resource: Fields): Operation {
  const ids = idsOf(span);
  if (!ids.trace || !ids.span) throw malformed('no-ids');
  const attributes = attributesOf(span);
  const events = listIn(span, 'events').flatMap((event) => eventOf(event, event.name) ?? []);
  return {
    ...ids,
    service: serviceOf(attributes, resource),
    parent: idIn(span, 'parentSpanId', 8),
    hasFailed: isFields(span.status) && [STATUS_ERROR, 'STATUS_CODE_ERROR'].includes(span.status.code as number),
    entries: [...events, { attributes, at: timeOf(span.endTimeUnixNano) }],
    records: 1,
  };
}

function fromLog(record: Fields, resource: Fields): Operation | undefined {
  const entry = eventOf(record, record.eventName);
  if (!entry) return undefined;
  const service = serviceOf(entry.attributes, resource);
  return { ...idsOf(record), service, hasFailed: false, entries: [entry], records: 1 };
}

/** Before log records had a field for an event's name, it was an attribute. */
function eventOf(record: Fields, name: unknown): Entry | undefined {
  const attributes = attributesOf(record);
  const event = textOf(name) || textOf(attributes['event.name']);
  if (!event?.startsWith('gen_ai.')) return undefined;
  const at = timeOf(record.timeUnixNano) ?? timeOf(record.observedTimeUnixNano);
  return { event, attributes, at, body: valueOf(record.body) ?? attributes['gen_ai.event.content'] };
}

function attributesOf(holder: unknown): Fields {
  return pairsOf(listIn(holder, 'attributes'), (key) => WANTED.test(key));
}

function idsOf(record: Fields): Pick<Operation, 'trace' | 'span'> {
  return { trace: idIn(record, 'traceId', 16), span: idIn(record, 'spanId', 8) };
}

function serviceOf(attributes: Fields, resource: Fields): string {
  const name = attributes['etterprov.service'] ?? resource['etterprov.service'] ?? resource['service.name'];
  return textOf(name) ?? 'unknown_service';
}

function timeOf(nanoseconds: unknown): number | undefined {
  const ms = Math.round((numberOf(nanoseconds) ?? 0) / 1e6);
  return ms > 0 && ms < 2 ** 64 / 1e6 ? ms : undefined;
}
