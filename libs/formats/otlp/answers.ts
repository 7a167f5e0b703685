import { hash } from 'node:crypto';
import type { Limits } from '#contracts';
import { listsBy, Masker } from '#rules';
import { pacer } from '../pace.ts';
import { type Call, callOf } from './calls.ts';
import type { Source } from './messages.ts';
import { type Operation, operationsIn } from './records.ts';
import { decodeRequest, type OtlpRequest } from './wire.ts';

interface Origin {
  service: string;
  /** How many spans or log records of the export it stands for. */
  records: number;
}

/** A question or some passages, which belong to an answer in the same export or a later one. */
export interface TracePart extends Origin {
  trace: string;
  /** The call that it belongs to. Without one, it belongs to each answer of the trace that ends after it. */
  span?: string;
  input?: string;
  sources: Source[];
  at?: number;
}

export interface TracedAnswer extends TracePart {
  /** The same for the same text in the same trace, whichever span, event or export it comes in. */
  id: string;
  /** Absent where it is empty, or no content is captured. A question shows which. */
  output?: string;
  refused: boolean;
  model?: string;
}

interface Rejection extends Origin {
  cause: 'no-content' | 'unreadable' | 'no-trace';
}

export interface OtlpContents {
  answers: TracedAnswer[];
  parts: TracePart[];
  rejections: Rejection[];
}

type Read = Operation & Call;

/** Beyond this, a span is not taken to be inside another. It also ends a circle of parents. */
const MOST_ANCESTORS = 100;

/** The final answers in an export, and what else it holds that answers need. `withParts` puts them together. */
export async function readOtlp(request: OtlpRequest, limits: Limits): Promise<OtlpContents> {
  const pace = pacer();
  const all: Read[] = [];
  for (const operation of await operationsIn(await decodeRequest(request, limits), request.signal)) {
    all.push({ ...operation, ...callOf(operation) });
    await pace();
  }

  const outerOf = outerAnswers(all);
  const inner = listsBy(all, outerOf);
  const contents: OtlpContents = { answers: [], parts: [], rejections: [] };
  for (const read of all) {
    await pace();
    const { kind, service, records, trace, span } = read;
    if (kind === 'passages' && trace)
      contents.parts.push({ service, records, trace, sources: read.sources, at: read.at });
    if (outerOf(read)) continue;
    if (kind === 'answer') contents.answers.push(answerOf(read, inner.get(read) ?? []));
    if (kind === 'no-content' || kind === 'unreadable') contents.rejections.push({ service, records, cause: kind });
    if (kind !== 'question') continue;
    if (trace && span) contents.parts.push({ service, records, trace, span, input: read.input, sources: read.sources });
    else contents.rejections.push({ service, records, cause: 'no-trace' });
  }
  return contents;
}

/** What happens inside an operation that has answered, such as an agent's calls to its model, is no answer to a user. */
function outerAnswers(all: Read[]): (read: Read) => Read | undefined {
  const byId = new Map(all.map((read) => [`${read.trace} ${read.span}`, read]));
  return (read) => {
    let [at, outer]: (Read | undefined)[] = [read];
    for (let steps = 0; at?.parent && steps < MOST_ANCESTORS; steps++) {
      at = byId.get(`${at.trace} ${at.parent}`);
      if (at === read) return undefined;
      if (at?.kind === 'answer' && at.input && at.output !== undefined && at.service === read.service) outer = at;
    }
    return outer;
  };
}

function answerOf(read: Read & { kind: 'answer' }, inner: Read[]): TracedAnswer {
  const { service, records, span, input, output, refused, at } = read;
  const calls = inner.filter((each) => each.kind === 'answer');
  const last = calls.findLast((call) => call.output === output) ?? inner.findLast((each) => each.kind === 'no-content');
  const model = (last && 'model' in last && last.model) || read.model;
  const sources = [read, ...calls].flatMap((call) => call.sources);
  // A digest of the text as it was written would give away a masked number to anyone who tried them all.
  const digest = (text = ''): string => hash('sha256', new Masker(() => '').text(text.trim()));
  const trace = read.trace ?? hash('sha256', `${at} ${digest(input)}`).slice(0, 32);
  const id = `${trace}-${digest(output).slice(0, 16)}`;
  return { service, records, trace, span, id, input, output, sources, refused, model, at };
}

/** The answer with its question and passages. The parts are of its service and trace, oldest first. */
export function withParts(answer: TracedAnswer, parts: Omit<TracePart, keyof Origin>[]): TracedAnswer {
  const own = parts.filter(({ span, at = 0 }) => (span ? span === answer.span : at <= (answer.at ?? Infinity)));
  const sources = listsBy(
    [...own, answer].flatMap((part) => part.sources),
    (source) => (typeof source === 'string' ? source : source.text),
  );
  return {
    ...answer,
    input: answer.input ?? own.findLast((part) => part.input)?.input,
    sources: [...sources.values()].flatMap((alike) => alike.slice(0, 1)),
  };
}
