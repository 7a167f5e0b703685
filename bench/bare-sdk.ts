// The baseline: the same calls and checks through the SDK alone, with nothing stored.
import { readFileSync } from 'node:fs';
import { Agent, type IncomingMessage, request } from 'node:http';
import OpenAI from 'openai';
import { JUDGE_MODEL, type Result, SERVICE_MODEL, type WorkloadCase } from './workload.ts';

type Body = OpenAI.ChatCompletionCreateParamsNonStreaming;

const [casesFile = '', bodiesFile = '', baseURL, concurrency] = process.argv.slice(2);
const bodies = JSON.parse(readFileSync(bodiesFile, 'utf8')) as Record<typeof SERVICE_MODEL | typeof JUDGE_MODEL, Body>;
const lines = readFileSync(casesFile, 'utf8').split('\n');
const agent = new Agent({ keepAlive: true });
const client = new OpenAI({ baseURL, apiKey: process.env.BENCH_KEY, maxRetries: 0, fetch: fastFetch });

/** Node's own `fetch` and `Response` build web streams, which would make the baseline easier to match. */
function fastFetch(url: string | URL | Request, { method, headers, body }: RequestInit = {}): Promise<Response> {
  return new Promise((resolve, reject) => {
    request(url as string, { method, agent, headers: Object.fromEntries(headers as Headers) }, (reply) => {
      let text = '';
      reply.setEncoding('utf8').on('data', (chunk: string) => (text += chunk));
      reply.on('error', reject).on('end', () => resolve(asResponse(reply, text)));
    })
      .on('error', reject)
      .end(body as string);
  });
}

function asResponse({ statusCode: status, headers }: IncomingMessage, text: string): Response {
  const readers = { get: (name: string) => headers[name] ?? null, entries: () => Object.entries(headers) };
  return { ok: status === 200, status, headers: readers, text: () => Promise.resolve(text) } as unknown as Response;
}

/** Sends what Etterprov sent to this model, with another last message. */
async function ask(body: Body, content: string): Promise<string> {
  const messages = body.messages.with(-1, { role: 'user', content });
  const { choices } = await client.chat.completions.create({ ...body, messages });
  return choices[0]?.message.content ?? '';
}

async function passes({ input, expected }: WorkloadCase): Promise<boolean> {
  const output = await ask(bodies[SERVICE_MODEL], input);
  const question = JSON.stringify({ input, output, criteria: [{ id: 'c1', text: expected.criteria }] });
  const { criteria } = JSON.parse(await ask(bodies[JUDGE_MODEL], question)) as { criteria: { verdict: string }[] };
  return output.includes(expected.contains) && criteria[0]?.verdict === 'pass';
}

const counts = { total: lines.length, passed: 0, failed: 0 };
const remaining = lines.values();
await Promise.all(
  Array.from({ length: Number(concurrency) }, async () => {
    for (const line of remaining) counts[(await passes(JSON.parse(line) as WorkloadCase)) ? 'passed' : 'failed']++;
  }),
);
console.log(JSON.stringify({ state: 'completed', counts } satisfies Result));
