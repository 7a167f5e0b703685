import { createHash, timingSafeEqual } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import getRawBody from 'raw-body';
import { z } from 'zod';
import { ModelCall, RemoteRequest } from '#contracts';
import { type Capability, perform } from './capability.ts';

export interface RemoteHandlerOptions {
  /** The bearer key that callers must send. It is refused at once if it is missing. */
  key: string | undefined;
  /** Applies where the server has not read the body itself. */
  maxRequestBytes?: number;
}

/** Express extends Node's own objects, and Fastify holds them as `raw`. */
type AnyRequest = (IncomingMessage | { raw: IncomingMessage }) & { body?: unknown };
type AnyResponse = ServerResponse | { raw: ServerResponse; hijack(): unknown };

type Outcome = [status: number, body: object];

/** A route handler for node:http, Express or Fastify that speaks the remote protocol. It never rejects. */
export function remoteHandler<Context>(
  capability: Capability<Context>,
  { key, maxRequestBytes = 10_000_000 }: RemoteHandlerOptions,
): (request: AnyRequest, response: AnyResponse) => Promise<void> {
  if (!key?.trim()) throw new Error('remoteHandler needs a key.');
  const expected = digest(`Bearer ${key.trim()}`);

  async function handle(request: AnyRequest, signal: AbortSignal): Promise<Outcome> {
    const incoming = 'raw' in request ? request.raw : request;
    if (!timingSafeEqual(digest(incoming.headers.authorization ?? ''), expected))
      return [401, { error: 'The key is not valid.' }];
    if (incoming.method !== 'POST') return [405, { error: 'Only POST is allowed.' }];
    const body: unknown = incoming.readableEnded
      ? request.body
      : JSON.parse(await getRawBody(incoming, { limit: maxRequestBytes, encoding: true }));
    return answer(capability, RemoteRequest.parse(body), signal);
  }

  return async (request, response) => {
    if ('hijack' in response) response.hijack();
    const outgoing = 'raw' in response ? response.raw : response;
    const gaveUp = new AbortController();
    outgoing.once('close', () => outgoing.writableEnded || gaveUp.abort());
    const [status, json] = await handle(request, gaveUp.signal)
      .then(([code, body]) => [code, JSON.stringify(body)] as const)
      .catch((error: unknown) => [400, JSON.stringify({ error: messageOf(error) })] as const);
    if (!outgoing.headersSent) outgoing.writeHead(status, { 'content-type': 'application/json' }).end(json);
  };
}

async function answer(capability: Capability, request: RemoteRequest, signal: AbortSignal): Promise<Outcome> {
  const { revision } = capability;
  // Nothing is begun for another revision, but what an earlier one set up is still cleaned up.
  if (request.revision !== revision && request.phase !== 'cleanup') return [409, { revision }];
  const modelCalls: ModelCall[] = [];
  const reportCall = (call: ModelCall): void => void modelCalls.push(ModelCall.parse(call));
  try {
    const done = await perform(capability, request, { context: undefined, ...request, signal, reportCall });
    return [200, { revision, ...done, modelCalls }];
  } catch (error) {
    return [500, { revision, error: messageOf(error), modelCalls }];
  }
}

/** Digests are of one length, so comparing them tells nothing of the key's. */
function digest(text: string): Buffer {
  return createHash('sha256').update(text).digest();
}

function messageOf(error: unknown): string {
  return error instanceof z.ZodError
    ? z.prettifyError(error)
    : String((error as Partial<Error> | undefined)?.message ?? error);
}
