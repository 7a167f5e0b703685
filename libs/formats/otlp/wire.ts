import { promisify } from 'node:util';
import { gunzip } from 'node:zlib';
import { enforceLimit, type Limits, OTLP_TYPES } from '#contracts';
import { decode, encode } from './protobuf.ts';
import { malformed, MOST_FIELDS, tooManyFields } from './refusals.ts';

export type Signal = 'traces' | 'logs';
export type Encoding = keyof typeof OTLP_TYPES;

export interface OtlpRequest {
  signal: Signal;
  encoding: Encoding;
  /** The bytes, or the JSON that a host has already made of them. */
  body: unknown;
}

export function encodingOf(contentType = ''): Encoding | undefined {
  const type = contentType.split(';')[0]?.trim().toLowerCase();
  return (['protobuf', 'json'] as const).find((encoding) => OTLP_TYPES[encoding] === type);
}

export async function decodeRequest({ signal, encoding, body }: OtlpRequest, limits: Limits): Promise<unknown> {
  if (!(body instanceof Uint8Array)) return body;
  enforceLimit(limits, 'otlpBytes', body.length);
  // Neither encoding can begin as gzip does, and a host may have unpacked the body and left the header.
  const bytes = body[0] === 0x1f && body[1] === 0x8b ? await unpack(body, limits) : body;
  return encoding === 'json' ? parseJson(bytes) : decode(signal === 'traces' ? 'Traces' : 'Logs', bytes);
}

async function unpack(bytes: Uint8Array, limits: Limits): Promise<Uint8Array> {
  try {
    return await promisify(gunzip)(bytes, { maxOutputLength: limits.otlpBytes });
  } catch (error) {
    if ((error as { code?: string }).code === 'ERR_BUFFER_TOO_LARGE') enforceLimit(limits, 'otlpBytes', Infinity);
    throw malformed('gzip');
  }
}

function parseJson(bytes: Uint8Array): unknown {
  let containers = 0;
  for (const opening of Buffer.from('{['))
    for (let at = bytes.indexOf(opening); at >= 0; at = bytes.indexOf(opening, at + 1))
      if (++containers > MOST_FIELDS) throw tooManyFields();
  try {
    return JSON.parse(new TextDecoder('utf-8', { fatal: true }).decode(bytes));
  } catch {
    // The parser's own message quotes the body.
    throw malformed('json');
  }
}

/** An `ExportTraceServiceResponse` or an `ExportLogsServiceResponse`. With no message, it is a full success. */
export async function otlpReply(
  { signal, encoding }: Omit<OtlpRequest, 'body'>,
  rejected: number,
  errorMessage: string,
): Promise<Uint8Array> {
  if (encoding === 'protobuf')
    return encode('Reply', errorMessage ? { partialSuccess: { rejected, errorMessage } } : {});
  const count = signal === 'traces' ? 'rejectedSpans' : 'rejectedLogRecords';
  return Buffer.from(
    JSON.stringify(errorMessage ? { partialSuccess: { [count]: String(rejected), errorMessage } } : {}),
  );
}

/** gRPC's codes for HTTP's. Any other refusal is an invalid argument. */
const CODES: Record<number, number> = { 401: 16, 403: 7, 404: 5, 413: 8, 429: 8, 500: 13, 503: 14 };

/** A `google.rpc.Status`. */
export async function otlpStatus(encoding: Encoding, httpStatus: number, message: string): Promise<Uint8Array> {
  const status = { code: CODES[httpStatus] ?? 3, message };
  return encoding === 'protobuf' ? encode('Status', status) : Buffer.from(JSON.stringify(status));
}
