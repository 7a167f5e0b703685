import http, { type IncomingHttpHeaders, type OutgoingHttpHeaders } from 'node:http';
import https from 'node:https';
import { onAbort } from './abort.ts';

export interface Reply {
  kind: 'reply';
  status: number;
  headers: IncomingHttpHeaders;
  text: string;
}

/** A connection that broke has a `status` if the headers had come. One that never `connected` has sent nothing. */
interface Broken {
  kind: 'broken';
  code: string;
  connected: boolean;
  status?: number;
}

/** How one HTTP request ended. */
export type Received = Reply | Broken | { kind: 'timed-out' | 'aborted' | 'too-large' };

interface PostOptions {
  /** False for a connection of its own. */
  agent: http.Agent | false;
  headers: OutgoingHttpHeaders;
  maxReplyBytes: number;
  signals: AbortSignal[];
  deadline?: AbortSignal;
  connectMs?: number;
}

/** Sends one request, follows no redirect, and settles only when the whole body has come. */
export function post(url: string, body: string, options: PostOptions): Promise<Received> {
  const { agent, headers, maxReplyBytes, signals, deadline, connectMs } = options;
  const secure = /^https:/i.test(url);
  return new Promise((resolve) => {
    const request = (secure ? https : http).request(url, { method: 'POST', agent, headers });
    const finish = (received: Received): void => {
      release();
      // The SDK keeps its signal until the next full collection, and a listener would keep the whole request with it.
      deadline?.removeEventListener('abort', timedOut);
      clearTimeout(connecting);
      resolve(received);
    };
    const cutOff = (received: Received): void => {
      finish(received);
      request.destroy();
    };
    let connected = false;
    let status: number | undefined;
    const opened = (): void => {
      connected = true;
      clearTimeout(connecting);
    };
    const broke = ({ code = 'unknown' }: { code?: string }): void =>
      cutOff({ kind: 'broken', code, connected, status });
    const connecting = connectMs && setTimeout(broke, connectMs, { code: 'ETIMEDOUT' });
    const release = onAbort(signals, () => cutOff({ kind: 'aborted' }));
    const timedOut = (): void => cutOff({ kind: 'timed-out' });
    deadline?.addEventListener('abort', timedOut);

    request.on('socket', (socket) => {
      if (socket.connecting) socket.once(secure ? 'secureConnect' : 'connect', opened);
      else opened();
    });
    request.on('error', broke).on('response', (response) => {
      const reply: Reply = { kind: 'reply', status: response.statusCode ?? 0, headers: response.headers, text: '' };
      const chunks: Buffer[] = [];
      let bytes = 0;
      status = reply.status;
      response.on('error', broke).on('data', (chunk: Buffer) => {
        bytes += chunk.length;
        if (bytes <= maxReplyBytes) chunks.push(chunk);
        // The status of an error says enough without its body.
        else cutOff(succeeded(reply.status) ? { kind: 'too-large' } : reply);
      });
      response.on('end', () => finish({ ...reply, text: Buffer.concat(chunks).toString() }));
    });
    request.end(body);
  });
}

export function succeeded(status = 0): boolean {
  return status >= 200 && status < 300;
}
