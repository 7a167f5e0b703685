import { Injectable } from '@nestjs/common';
import type { Finding, JudgeExchange, JudgeTry, ModelCall, Stop } from '#contracts';
import type { Message } from '#i18n';
import { type JudgeQuestion, majorityOf, missing, readJudgeReply } from '#rules';
import { Models, stopFor } from '../model-policy/index.ts';
import { sha256 } from '../setup/index.ts';
import type { JudgeSelection } from './judge-selection.ts';
import type { JudgeIdentity } from './judging-record.ts';
import { objectionToJudge } from './objections.ts';
import type { Asked, VerdictMemory } from './verdict-memory.ts';

export const TIMES_TO_ASK = 2;
const STORED_DIGITS = 16;

/** What judging an attempt took, beside its scores. */
export interface JudgingLog {
  calls: ModelCall[];
  stop?: Stop;
}

export interface Ruling {
  /** The id of the identity that was asked. */
  judge?: string;
  /** By evaluator, or one finding that says why there is no verdict. */
  findings: Map<string, Finding> | Finding;
}

interface Opinion extends Pick<Ruling, 'findings'> {
  /** Absent where the run stopped first, or there was nobody to ask. */
  identity?: JudgeIdentity;
  tries: JudgeTry[];
}

interface JudgeTask {
  tenant: string;
  question: JudgeQuestion;
  selection: JudgeSelection;
  memory?: VerdictMemory;
  log: JudgingLog;
  signal: AbortSignal;
}

type DigestedTask = JudgeTask & { digest: string };

function wholeDigestOf({ instructions, message, schema }: JudgeQuestion): string {
  return sha256(instructions + JSON.stringify(schema) + message);
}

/** Shows that a question which is rebuilt later is the one that was sent. */
export function digestOf(question: JudgeQuestion): string {
  return wholeDigestOf(question).slice(0, STORED_DIGITS);
}

@Injectable()
export class Judge {
  constructor(private readonly models: Models) {}

  async rule(task: JudgeTask): Promise<Ruling> {
    const { question, selection } = task;
    if (!selection.current()) {
      return { findings: missing({ code: selection.record.enabled ? 'judging.none-left' : 'judging.turned-off' }) };
    }
    const digest = wholeDigestOf(question);
    const digested = { ...task, digest };
    const opinion = await (selection.record.panel ? this.askPanel(digested) : this.askFirstEligible(digested));
    const { evaluators } = question;
    const hearing: JudgeExchange = { evaluators, digest: digest.slice(0, STORED_DIGITS), tries: opinion.tries };
    return {
      judge: opinion.identity?.id,
      findings: new Map(evaluators.map((evaluator) => [evaluator, { ...findingIn(opinion, evaluator), hearing }])),
    };
  }

  /** If the model that answers turns out to be of the service's family, the next candidate is asked. */
  private async askFirstEligible(task: DigestedTask): Promise<Opinion> {
    const { selection } = task;
    let opinion: Opinion = { findings: missing({ code: 'judging.none-left' }), tries: [] };
    for (let model = selection.current(); model; model = selection.current()) {
      opinion = await this.consult(task, model, opinion.tries);
      const isSetAside = opinion.identity && objectionToJudge(selection.record, opinion.identity);
      if (!isSetAside || selection.current() === model) break;
    }
    return opinion;
  }

  private async askPanel(task: DigestedTask): Promise<Opinion> {
    const { question, selection } = task;
    const opinions = await Promise.all(selection.record.candidates.map(({ model }) => this.consult(task, model)));
    const tries = opinions.flatMap((opinion) => opinion.tries);
    const members = opinions.flatMap(({ identity, findings }) => (identity ? { identity, findings } : []));
    if (members.length < opinions.length) return { tries, findings: missing({ code: 'judging.stopped' }) };

    const identity = selection.panelAnswered(members.map((member) => member.identity));
    const objection = objectionToJudge(selection.record, identity);
    const decided = (evaluator: string): [string, Finding] => [
      evaluator,
      majorityOf(members.map((member) => ({ model: member.identity.model, finding: findingIn(member, evaluator) }))),
    ];
    return { identity, tries, findings: objection ? missing(objection) : new Map(question.evaluators.map(decided)) };
  }

  /** One model's opinion. A verdict that it gave before is read again, and held to this run's family rule. */
  private async consult(task: DigestedTask, model: string, earlier: JudgeTry[] = []): Promise<Opinion> {
    const { question, digest, selection, memory } = task;
    let asking: Promise<Opinion> | undefined;
    const ask = (): Promise<Opinion> => (asking ??= this.ask(task, model, earlier));
    const kept = await memory?.recall(model, digest, () => ask().then(askedIn));
    const findings = kept && readJudgeReply(question, kept.reply);
    if (!kept || !findings) return ask();

    const identity = selection.judgeAnswered(model, kept.servedModel ?? null);
    const problem = objectionToJudge(selection.record, identity);
    if (!problem) selection.record.reused = (selection.record.reused ?? 0) + 1;
    return { identity, findings: problem ? missing(problem) : findings, tries: [...earlier, { ...kept, problem }] };
  }

  /** Asks one model, and once more after an invalid reply. */
  private async ask(task: JudgeTask, model: string, earlier: JudgeTry[] = [], time = 1): Promise<Opinion> {
    const { tenant, question, selection, log, signal } = task;
    const completion = await this.models.client.complete({
      model,
      instructions: question.instructions,
      messages: [{ role: 'user', content: question.message }],
      parameters: this.models.judgeParameters(model),
      json: { name: 'verdict', schema: question.schema },
      tenant,
      signal,
    });
    log.calls.push(...completion.calls);
    // The last call may be a check for a cut prompt, which another model can have answered.
    const servedModel = completion.ending === 'failed' ? completion.calls.at(-1)?.servedModel : completion.servedModel;
    const reply = completion.text;
    const reasoning = completion.ending === 'answered' ? completion.reasoning : undefined;
    const tried = (problem?: Message): JudgeTry[] => [...earlier, { model, servedModel, reply, reasoning, problem }];
    const noVerdict = (status: 'missing' | 'failed', reason: Message): Opinion => ({
      tries: tried(reason),
      findings: { status, reason },
    });
    if (completion.ending === 'failed' && signal.aborted) return noVerdict('missing', { code: 'judging.stopped' });

    const identity = selection.judgeAnswered(model, servedModel ?? null);
    if (completion.ending === 'refused') return { identity, ...noVerdict('failed', { code: 'judging.refused' }) };
    if (completion.ending === 'failed') {
      log.stop ??= stopFor(completion, model);
      return { identity, ...noVerdict('failed', completion.reason) };
    }
    const objection = objectionToJudge(selection.record, identity);
    if (objection) return { identity, ...noVerdict('missing', objection) };

    const findings = readJudgeReply(question, completion.text);
    if (findings) return { identity, findings, tries: tried() };
    const tries = tried({ code: 'judging.invalid-try' });
    if (time < TIMES_TO_ASK) return this.ask(task, model, tries, time + 1);
    return { identity, tries, findings: { status: 'failed', reason: { code: 'judging.invalid-reply' } } };
  }
}

function askedIn({ findings, tries }: Opinion): Asked {
  const { model = '', servedModel, reply, reasoning } = tries.at(-1) ?? {};
  const isSettled =
    findings instanceof Map &&
    [...findings.values()].every(({ status }) => status === 'scored' || status === 'not-applicable');
  return { servedModel, verdict: isSettled && reply ? { model, servedModel, reply, reasoning } : undefined };
}

export function findingIn({ findings }: Pick<Ruling, 'findings'>, evaluator: string): Finding {
  return findings instanceof Map ? (findings.get(evaluator) ?? { status: 'missing' }) : findings;
}
