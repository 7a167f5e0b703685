import { z } from 'zod';
import type { ModelCall } from '#contracts';
import { guessedCutOff } from '#rules';
import type { Said } from './apis/api.ts';
import { APIS } from './apis/index.ts';
import type { Ending } from './completion.ts';
import { type Cause, failed } from './failures.ts';
import { separateReasoning } from './leaked-reasoning.ts';
import { parseJson } from './lenient.ts';
import { chargeIn } from './metering.ts';
import { type Received, type Reply, succeeded } from './poster.ts';
import type { Prompt } from './prompt.ts';
import { type ErrorKind, readError } from './provider-errors.ts';
import { asLabel } from './provider-text.ts';
import { askedWaitMs, type Retry } from './retries.ts';
import type { Route } from './routes.ts';

/** What came of one try. */
export interface Outcome {
  /** How the call ends unless it is tried again. */
  ending: Ending;
  /** Present where the try may have been billed. */
  call?: ModelCall;
  retry?: Retry;
  /** What the server says that it runs on. */
  fingerprint?: string;
}

const PASSING: Retry = { cause: 'passing-error' };

/** A kept connection that the provider has closed breaks sooner than this. A later break may have cut off an answer. */
const STALE_SOCKET_MS = 1000;
/** The model may have kept working, and billing, after the gateway gave up. 524 is Cloudflare's. */
const GATEWAY_TIMEOUTS = [504, 524];
/** Ollama and Bedrock give 503 where others give 429, and 529 is Anthropic's. */
const OVERLOADS = [503, 529];

const Envelope = z
  .object({ model: z.unknown(), usage: z.unknown(), error: z.unknown(), system_fingerprint: z.unknown() })
  .partial();

/** Errors that stop a run do not quote the provider, since people who may not see the cases read them. */
const ERRORS: Record<Exclude<ErrorKind, 'blocked'>, { cause: Cause; quoted?: true; retry?: Retry['cause'] }> = {
  'bad-key': { cause: 'models.bad-key' },
  'network-refused': { cause: 'models.network-refused' },
  'unknown-model': { cause: 'models.unknown-model' },
  'quota-spent': { cause: 'models.quota-spent' },
  'rate-limit': { cause: 'models.rate-limited', retry: 'rate-limit' },
  'too-long': { cause: 'models.input-too-long' },
  redirect: { cause: 'models.redirected' },
  rejected: { cause: 'models.rejected', quoted: true },
  passing: { cause: 'models.provider-failed', quoted: true, retry: 'passing-error' },
};

export function outcomeOf(route: Route, prompt: Prompt, received: Received, ms: number): Outcome {
  const call = { model: asLabel(route.name) ?? 'unnamed', ms: Math.round(ms) };
  const billed = (): ModelCall | undefined =>
    mayBeBilled(received)
      ? { ...call, cutOff: guessedCutOff(prompt, ms, prompt.parameters.maxOutputTokens) }
      : undefined;
  switch (received.kind) {
    case 'aborted':
      return { ending: failed(route, 'models.aborted'), call: billed() };
    case 'too-large':
      // Its usage is left unknown, since a guess would be far too low for so long a reply.
      return { ending: failed(route, 'models.too-large'), call: billed() && call };
    case 'timed-out':
      return { ending: failed(route, 'models.timed-out'), call: billed(), retry: PASSING };
    case 'broken': {
      if (received.proxy === 'refused') return { ending: failed(route, 'models.proxy-refused', received.code) };
      const ending = failed(route, received.proxy ? 'models.proxy-failed' : 'models.unreachable', received.code);
      return { ending, call: billed(), retry: PASSING };
    }
    case 'reply': {
      const body = parseJson(received.text);
      return succeeded(received.status)
        ? successOutcome(route, prompt, received, body, call)
        : { ...errorOutcome(route, received, body), call: billed() };
    }
  }
}

function mayBeBilled(received: Received): boolean {
  if (received.kind !== 'reply' && received.kind !== 'broken') return received.connected;
  if (received.status) return succeeded(received.status) || GATEWAY_TIMEOUTS.includes(received.status);
  return received.kind === 'broken' && received.waitedMs > STALE_SOCKET_MS;
}

function successOutcome(route: Route, prompt: Prompt, reply: Reply, body: unknown, call: ModelCall): Outcome {
  const api = APIS[route.connection.api];
  const envelope = Envelope.safeParse(body).data ?? {};
  // Azure's Responses API names the deployment in the body, and the real model in a header.
  const named = asLabel(reply.headers['x-ms-served-model']) ?? asLabel(envelope.model);
  const servedModel = named ?? asLabel(route.model.id) ?? call.model;
  const said = api.read(body);
  const usage = api.usage(envelope.usage);
  const charged = chargeIn(envelope.usage);
  if (said || named) call.servedModel = servedModel;
  if (usage) call.usage = usage;
  if (charged) call.charged = charged;

  if (envelope.error || said?.stop === 'error') {
    const error = envelope.error ?? said?.error ?? { message: said?.rawStop };
    return { ...errorOutcome(route, reply, { error }, call.servedModel), call };
  }
  if (!said) return { ending: failed(route, 'models.unreadable'), call, retry: retryFor(reply, 'passing-error') };
  const { text, reasoning, wanted } = said;
  const ending: Ending =
    wanted && prompt.tools
      ? { ending: 'answered', text, reasoning, servedModel, wanted }
      : endingOf(route, said, servedModel);
  return { ending, call, fingerprint: asLabel(envelope.system_fingerprint) };
}

function endingOf(route: Route, said: Said, servedModel: string): Ending {
  if (said.stop === 'refused') return { ending: 'refused', text: said.text, servedModel };
  if (said.stop === 'filtered') return { ending: 'refused', text: '', rawText: said.text, servedModel };
  const unfinished = said.text ? { text: said.text } : {};
  if (said.stop === 'truncated') return { ...failed(route, 'models.truncated'), ...unfinished };
  if (said.stop !== 'answered') return { ...failed(route, 'models.unexpected-ending', said.rawStop), ...unfinished };
  const { dialect } = route.connection;
  const templateMayOpen = (dialect === 'compatible' || dialect === 'azure') && !said.reasoning;
  const { text, reasoning: leaked } = separateReasoning(said.text, templateMayOpen);
  if (text === undefined) return { ...failed(route, 'models.truncated'), ...unfinished };
  const reasoning = [said.reasoning, leaked].filter(Boolean).join('\n\n');
  const apart = { ...(reasoning && { reasoning }), ...(text !== said.text && { rawText: said.text }) };
  return { ending: 'answered', text, servedModel, ...apart };
}

function errorOutcome(route: Route, reply: Reply, body: unknown, servedModel?: string): Outcome {
  const { kind, message } = readError(reply.status, body, askedWaitMs(reply.headers) !== undefined);
  if (kind === 'blocked') return { ending: { ending: 'refused', text: '', ...(servedModel && { servedModel }) } };
  const { cause, quoted, retry } = ERRORS[kind];
  const ending = failed(route, cause, quoted && (message || `HTTP ${reply.status}`));
  return { ending, retry: kind === 'quota-spent' ? undefined : retryFor(reply, retry) };
}

function retryFor({ headers, status }: Reply, usual: Retry['cause'] | undefined): Retry | undefined {
  const advice = headers['x-should-retry'];
  const cause = advice === 'true' ? (usual ?? 'passing-error') : usual;
  return cause && advice !== 'false'
    ? { cause, askedMs: askedWaitMs(headers), isBusy: OVERLOADS.includes(status) }
    : undefined;
}
