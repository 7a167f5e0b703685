import { JsonObject, type Mapping, type TokenUsage } from '#contracts';
import { parseJson, type Reply, succeeded } from '#models';
import { chatReading, chatStreamReading } from './chat-reading.ts';
import { endingFor, shortfallShownIn } from './finish-reasons.ts';
import { valueAt } from './pointer.ts';
import type { ReplyToCheck } from './read-reply.ts';
import { BROKEN_OFF, type Ending, type Reading } from './reading.ts';
import { eventsIn } from './server-events.ts';
import { streamReading } from './stream-reading.ts';

type Pointers = Mapping['response'];

interface Assumed {
  revision: string;
  models: string[];
  /** What a call is taken to have used, where the stream stopped before it could tell. */
  cutOff: () => TokenUsage;
}

/** An endpoint's reply in the protocol's terms, still to be checked. What it does not tell is taken as assumed. */
export function mappedReply(mapping: Mapping, reply: Reply, assumed: Assumed): ReplyToCheck {
  const { response } = mapping;
  const { status } = reply;
  const { models } = assumed;
  const body = parseJson(reply.text);
  const reading =
    body === undefined ? eventsReading(mapping, reply, models) : bodyReading(mapping, status, body, models);
  if (!reading) return { status, body: undefined };
  const { parts, told } = reading;
  const ending = endingOf(reading, response);
  const error = reading.error ?? found(parts, response.error).find(Boolean);
  const fault = typeof ending === 'string' ? undefined : ending;

  const answer = answerIn(reading, response, ending);
  const [input, output] = [last(parts, response.inputTokens), last(parts, response.outputTokens)];
  const usage = input === undefined || output === undefined ? told?.usage : { input, output };
  const isCutOff = body === undefined && !usage && (fault === BROKEN_OFF || error !== undefined);
  const hasWorked = succeeded(status) && (answer !== undefined || isCutOff);
  const servedModel = last(parts, response.servedModel) ?? told?.servedModel ?? (hasWorked ? models[0] : undefined);
  const model = models.find((name) => name === servedModel) ?? (models.length === 1 ? models[0] : servedModel);
  const call = { model, servedModel, usage, charged: told?.charged, cutOff: isCutOff ? assumed.cutOff() : undefined };
  return {
    status: ending === 'blocked' ? 200 : status,
    fault,
    body: {
      revision: response.revision === undefined ? assumed.revision : asText(last(parts, response.revision)),
      answer,
      modelCalls: servedModel === undefined ? [] : [call],
      error,
    },
  };
}

function bodyReading({ api, stream }: Mapping, status: number, body: unknown, models: string[]): Reading {
  if (api) return chatReading(status, body, models);
  if (!stream) return { parts: [body] };
  const error = JsonObject.safeParse(body).data?.error || undefined;
  return { parts: [], error, ending: { code: 'remote.error.not-a-stream' } };
}

/** Nothing where the reply is neither JSON nor events. */
function eventsReading({ api, stream, response }: Mapping, reply: Reply, models: string[]): Reading | undefined {
  const events = eventsIn(reply.text);
  const isStream = events.length > 0 || String(reply.headers['content-type']).startsWith('text/event-stream');
  if (!isStream) return stream && { parts: [], ending: { code: 'remote.error.not-a-stream' } };
  if (api) return chatStreamReading(events, models);
  return stream
    ? streamReading(events, stream.end, response)
    : { parts: [], ending: { code: 'remote.error.unexpected-stream' } };
}

/** Ollama cuts a prompt without saying so, and only a connection can send the second call that shows it. */
function isFromOllama(part: unknown): boolean {
  const fingerprint = valueAt(part, '/system_fingerprint') ?? valueAt(part, '/message/system_fingerprint');
  return fingerprint === 'fp_ollama' || valueAt(part, '/prompt_eval_count') !== undefined;
}

function endingOf({ parts, ending }: Reading, { finishReason }: Pointers): Ending {
  if (parts.some(isFromOllama)) return { code: 'remote.error.bare-ollama' };
  if (ending) return ending;
  if (finishReason === undefined) return shortfallShownIn(parts) ?? 'whole';
  return endingFor(found(parts, finishReason).filter(Boolean));
}

function answerIn({ parts, told }: Reading, response: Pointers, ending: Ending): object | undefined {
  const ids = (pointer?: string): unknown[] | undefined => listed(parts, pointer)?.map(asText);
  const { tools, sources } = response;
  const refusals = found(parts, response.refused);
  const answer = {
    text: joined(found(parts, response.text).map(asText)) ?? (response.text === undefined ? told?.text : undefined),
    fields: asObject(last(parts, response.fields)),
    reasoning: joined(found(parts, response.reasoning).map(asParagraphs)) ?? told?.reasoning,
    refused: told?.refused ?? refusals.find(Boolean) ?? refusals.at(-1),
    sources: typeof sources === 'object' ? passagesIn(parts, sources) : ids(sources),
    citations: ids(response.citations),
    tools: listed(parts, tools?.list)?.map((call) => ({
      name: last([call], tools?.name),
      arguments: asObject(last([call], tools?.arguments)),
      result: last([call], tools?.result),
      error: failureIn(last([call], tools?.error)),
    })),
  };
  // What came before a filter stepped in is no answer, but a user may have seen it.
  if (ending === 'filtered' || ending === 'blocked')
    return { ...answer, text: '', fields: undefined, refused: true, rawText: answer.text || undefined };
  const isStructured = response.text === undefined && !told;
  return (isStructured ? answer.fields : answer.text) !== undefined || answer.refused === true ? answer : undefined;
}

/** An item with no text is only an id, and one with no id goes by its place in the list. */
function passagesIn(
  parts: unknown[],
  pointers: Exclude<Pointers['sources'], string | undefined>,
): unknown[] | undefined {
  return listed(parts, pointers.list)?.map((item, index) => {
    const [id, text] = [asText(last([item], pointers.id) ?? index + 1), last([item], pointers.text)];
    return text === undefined ? id : { id, text: asParagraphs(text) };
  });
}

/** What the pointer gives in each part that has it. */
function found(parts: unknown[], pointer: string | undefined): unknown[] {
  return pointer === undefined ? [] : parts.map((part) => valueAt(part, pointer)).filter((value) => value != null);
}

function last(parts: unknown[], pointer: string | undefined): unknown {
  return found(parts, pointer).at(-1);
}

/** A stream may give a list whole, or an item at a time. */
function listed(parts: unknown[], pointer: string | undefined): unknown[] | undefined {
  const values = found(parts, pointer);
  return values.length > 0 ? values.flat() : undefined;
}

/** A piece that is no text is given back, for the check to refuse. */
function joined(pieces: unknown[]): unknown {
  return pieces.length > 0 ? (pieces.find((piece) => typeof piece !== 'string') ?? pieces.join('')) : undefined;
}

/** An endpoint may mark a failed call with a text, an object or `true`. */
function failureIn(mark: unknown): string | undefined {
  if (!mark) return undefined;
  return typeof mark === 'string' ? mark : JSON.stringify(mark);
}

/** OpenAI's API, and those that copy it, write an object as a string of JSON, and an empty one as no text at all. */
function asObject(value: unknown): unknown {
  if (typeof value !== 'string') return value;
  return value.trim() === '' ? {} : (parseJson(value) ?? value);
}

/** A pointer with `*` gives a list. */
function asParagraphs(value: unknown): unknown {
  return Array.isArray(value) ? value.filter((each) => typeof each === 'string').join('\n\n') : value;
}

function asText(value: unknown): unknown {
  return typeof value === 'number' ? String(value) : value;
}
