import type { Root } from 'protobufjs';
import { EtterprovError } from '#contracts';
import { malformed, MOST_FIELDS, tooManyFields } from './refusals.ts';

/**
 * The fields that we read or write, with OTLP's numbers and its names in JSON. Others are skipped. It is proto2, so
 * that one text that was cut in the middle of a character does not spoil a whole export.
 */
const SCHEMA = `
  syntax = "proto2";
  message Traces { repeated ResourceSpans resourceSpans = 1; }
  message ResourceSpans { optional Resource resource = 1; repeated ScopeSpans scopeSpans = 2; }
  message ScopeSpans { repeated Span spans = 2; }
  message Span {
    optional bytes traceId = 1; optional bytes spanId = 2; optional bytes parentSpanId = 4;
    optional fixed64 endTimeUnixNano = 8; repeated Pair attributes = 9; repeated SpanEvent events = 11;
    optional SpanStatus status = 15;
  }
  message SpanEvent { optional fixed64 timeUnixNano = 1; optional string name = 2; repeated Pair attributes = 3; }
  message SpanStatus { optional int32 code = 3; }

  message Logs { repeated ResourceLogs resourceLogs = 1; }
  message ResourceLogs { optional Resource resource = 1; repeated ScopeLogs scopeLogs = 2; }
  message ScopeLogs { repeated LogRecord logRecords = 2; }
  message LogRecord {
    optional fixed64 timeUnixNano = 1; optional Value body = 5; repeated Pair attributes = 6; optional bytes traceId = 9;
    optional bytes spanId = 10; optional fixed64 observedTimeUnixNano = 11; optional string eventName = 12;
  }

  message Resource { repeated Pair attributes = 1; }
  message Pair { optional string key = 1; optional Value value = 2; }
  message Value {
    oneof kind {
      string stringValue = 1; bool boolValue = 2; int64 intValue = 3; double doubleValue = 4;
      List arrayValue = 5; Pairs kvlistValue = 6;
    }
  }
  message List { repeated Value values = 1; }
  message Pairs { repeated Pair values = 1; }

  message Reply { optional PartialSuccess partialSuccess = 1; }
  message PartialSuccess { optional int64 rejected = 1; optional string errorMessage = 2; }
  message Status { optional int32 code = 1; optional string message = 2; }`;

let root: Root | undefined;

/** The library is loaded at the first export, since most processes never get one. */
async function load(): Promise<{ root: Root; protobuf: typeof import('protobufjs') }> {
  const { default: protobuf } = await import('protobufjs');
  root ??= protobuf.parse(SCHEMA).root;
  return { root, protobuf };
}

/** Gives what the same export in JSON would, except that ids are bytes and long numbers are objects. */
export async function decode(type: 'Traces' | 'Logs', bytes: Uint8Array): Promise<unknown> {
  const { root, protobuf } = await load();
  const reader = protobuf.Reader.create(bytes);
  const readTag = reader.tag.bind(reader);
  let fields = 0;
  reader.tag = () => {
    if (++fields > MOST_FIELDS) throw tooManyFields();
    return readTag();
  };
  try {
    return root.lookupType(type).decode(reader);
  } catch (error) {
    throw error instanceof EtterprovError ? error : malformed('protobuf', { detail: (error as Error).message });
  }
}

export async function encode(type: 'Reply' | 'Status', message: object): Promise<Uint8Array> {
  return (await load()).root.lookupType(type).encode(message).finish();
}
