import type { Case, Outcome } from '#contracts';
import type { Database } from '#database';
import { wait } from '#models';
import { type Failure, failureAmong, failureOf, isAskedFor, isUnreachable, mergeLedgers, outputOf, sum } from '#rules';
import type { Scorer, ScoringContext } from '../../judging/index.ts';
import type { Models } from '../../model-policy/index.ts';
import { ticketFor } from '../late-scores/tickets.ts';
import { asReadBy } from '../reasoning.ts';
import {
  type AttemptResult,
  type AttemptTexts,
  type SavedAnswer,
  stepTimes,
  summaryOf,
  textsOf,
  withoutTexts,
} from '../stored-attempts.ts';
import type { AttemptMemory, VerdictReuse } from '../verdicts/verdict-reuse.ts';
import type { ActiveRun } from './active-run.ts';
import { CallCounter } from './call-counter.ts';
import type { Conversation, ConversationTask } from './conversation.ts';
import { type EarlierWork, earlierWork } from './earlier-work.ts';
import type { Meter } from './meter.ts';
import type { OpenSlot } from './open-slots.ts';
import type { Pace, Turn } from './pace.ts';
import type { AttemptTask } from './phases.ts';
import type { Recorder } from './recorder.ts';
import { standingScores } from './standing-scores.ts';
import { type Check, effortOf, transcriptOf } from './transcript.ts';

type CaseSlot = OpenSlot & { testCase: Case; turn: Turn };

const TROUBLE_POLL_MS = 50;

export interface AttemptTools {
  database: Database;
  models: Models;
  scorer: Scorer;
  verdicts: VerdictReuse;
  recorder: Recorder;
  meter: Meter;
  pace: Pace;
  scoring: Omit<ScoringContext, 'signal' | 'ticketFor' | 'mayGoOn'>;
  check: Check;
  invoke(testCase: Case, task: ConversationTask): Promise<Conversation>;
}

/** Makes a run's attempts: answer, save, score, save. What an abort cuts short is left open. */
export class Attempts {
  constructor(
    private readonly run: ActiveRun,
    private readonly tools: AttemptTools,
  ) {}

  /** Gives no outcome for an attempt that is left open. */
  async make({ testCase, ...place }: OpenSlot, turn: Turn): Promise<Outcome | undefined> {
    // It stays among the planned attempts, as a missing result, so that erasing a case is no way to pass.
    if (!testCase) return this.saveUnfinished(place, 'errored', { error: { code: 'audit.not-asked' } });
    const slot = { ...place, testCase, turn };
    const { row } = this.run;
    const { database, scoring } = this.tools;
    if (slot.invokedIn) {
      turn.leave('answers');
      const earlier = await database.inTenant(scoring.tenant, (transaction) => earlierWork(transaction, row, slot));
      return earlier.answer
        ? this.score(slot, earlier.answer, earlier)
        : this.saveUnfinished(slot, 'errored', { error: { code: 'runs.error.not-repeated' } });
    }
    const answer = await this.answer(slot);
    return typeof answer === 'object' ? this.saveAndScore({ ...slot, invokedIn: row.id }, answer) : answer;
  }

  /** The checks and the search for a stored verdict cost nothing, so they need not wait for the answer's commit. */
  private async saveAndScore(slot: CaseSlot, answer: SavedAnswer): Promise<Outcome | undefined> {
    const { run, tools } = this;
    const stepMs = sum(answer.trace.map(({ ms }) => ms)) / answer.trace.length;
    const saved = tools.recorder.saveAnswer(run, slot, answer).then(() => slot.turn.leave('answers', stepMs));
    // The commit tells whether a cap is reached, and a host's evaluator may do anything.
    if (tools.meter.hasCap || slot.testCase.steps.some(({ expected }) => expected.checks)) await saved;
    const scored = tools.verdicts.during(slot.testCase, (memory) => {
      const recall: AttemptMemory['recall'] = (model, digest, ask) =>
        memory.recall(model, digest, () => saved.then(ask));
      return this.scoreWith({ ...memory, recall }, slot, answer);
    });
    return (await Promise.all([scored, saved]))[0];
  }

  private async answer(slot: CaseSlot): Promise<SavedAnswer | Outcome | undefined> {
    const { run, tools } = this;
    const { replaySafe } = run.row.plan;
    if (!replaySafe) await tools.recorder.saveAnswer(run, slot, null);

    const { testCase } = slot;
    const counter = new CallCounter(run, 'answers', tools);
    // A conversation that cannot be had again is finished, since stopping it would lose the case for good.
    const mayGoOn = replaySafe ? counter.mayGoOn : undefined;
    run.troubles.begin('answers');
    const conversation = await tools.invoke(testCase, { ...this.taskFor(slot), mayGoOn });
    counter.count(conversation.log.flatMap(({ calls }) => calls));
    const answer = await transcriptOf(conversation, testCase, tools);
    const { servedModels, usage, answerMs } = effortOf(answer);
    for (const { model, servedModel } of answer.trace.flatMap(({ calls = [] }) => calls))
      if (servedModel) tools.scoring.judges.serviceAnswered(model, servedModel);
    run.row.progress.answerMs += answerMs;

    const error = answer.trace.find(({ error }) => error)?.error;
    const { stop, untouched } = conversation.log.find(({ failure }) => failure)?.failure?.effect ?? {};
    const wasStopped = stop !== undefined || error?.code === 'runs.error.stopped';
    if (stop) run.stop(stop);
    if (wasStopped) run.troubles.end('answers', 'nothing-asked');
    else run.troubles.end('answers', error ? { ...slot, failure: failureOf(error) } : 'result');
    if (!error) return answer;

    if (isUnreachable(failureOf(error))) slot.turn.leave('answers', Infinity);
    // On a handover the attempt is left to the next worker.
    if (wasStopped && !run.row.stop) return undefined;
    return this.saveUnfinished(
      { ...slot, invokedIn: replaySafe || untouched ? undefined : run.row.id },
      wasStopped ? 'cancelled' : 'errored',
      { error, unfinished: answer },
      { servedModels, usage: { answers: usage, judges: [] }, answerMs },
    );
  }

  private score(slot: CaseSlot, answer: SavedAnswer, earlier?: EarlierWork): Promise<Outcome | undefined> {
    return this.tools.verdicts.during(slot.testCase, (memory) => this.scoreWith(memory, slot, answer, earlier));
  }

  private async scoreWith(
    memory: AttemptMemory,
    slot: CaseSlot,
    answer: SavedAnswer,
    earlier?: EarlierWork,
  ): Promise<Outcome | undefined> {
    const { run, tools } = this;
    tools.pace.noteAnswer?.(sum(answer.answers.map((each) => outputOf(each).length)));
    const mayJudge = slot.turn.judgeAtOnce() || (await this.waitForJudge(slot.turn));
    const start = performance.now();
    const counter = new CallCounter(run, 'judges', tools);
    const scoring: ScoringContext = {
      ...tools.scoring,
      memory,
      signal: run.aborted,
      isAtCap: () => !mayJudge || tools.meter.holdsBack(run),
      mayGoOn: counter.mayGoOn,
      ticketFor: (score) => ticketFor(run.row, { ...slot, ...score }),
    };
    const { testCase } = slot;
    const { answers } = asReadBy(run.row.plan, answer);
    const attempt = { testCase, saved: answer, answers, earlier: earlier?.scores ?? [] };
    const standing = await standingScores(run.row.plan, { ...attempt, rubrics: scoring.rubrics }, tools.check);
    run.troubles.begin('judges');
    const timed = { answers, stepMs: stepTimes(answer.trace) };
    const { scores, log, hostUsage, waits } = await tools.scorer.score(scoring, testCase, timed, standing);
    const asked = scores.filter(isAskedFor);
    const failure = failureAmong(asked);
    // An answer without passages shows nothing of how the judge is doing.
    if (asked.length === 0 || failure?.cause === 'no-passages') run.troubles.end('judges', 'nothing-asked');
    else run.troubles.end('judges', failure ? { ...slot, failure } : 'result');
    const scoringMs = millisecondsSince(start);
    const judges = mergeLedgers(tools.models.meter(log.calls), hostUsage);
    counter.count(log.calls);
    tools.meter.spend(run, 'judges', hostUsage);
    run.row.progress.scoringMs += scoringMs;
    if (waits.length > 0) run.row.progress.waitSeconds = Math.max(run.row.progress.waitSeconds ?? 0, ...waits);
    if (log.stop) run.stop(log.stop);
    slot.turn.leave('judges', timeOfVerdict(scoringMs, log.calls.length, failure));

    // On a handover the next worker scores the saved answer. On a stop, a check that has already failed must show.
    const cutShort = scores.some(({ reason }) => reason?.code === 'judging.stopped');
    if (cutShort) tools.meter.stopAtCap(run);
    if (cutShort && !run.row.stop) return undefined;
    const summary = summaryOf(scores);
    const { servedModels, usage, answerMs } = effortOf(answer);
    return tools.recorder.saveAttempt(
      run,
      {
        ...keyOf(slot),
        ...summary,
        outcome: cutShort && summary.outcome === 'unscored' ? 'cancelled' : summary.outcome,
        result: {
          scores: withoutTexts(scores),
          cause: failure?.cause,
          servedModels,
          usage: { answers: usage, judges: earlier ? mergeLedgers(earlier.judgeUsage, judges) : judges },
          answerMs,
          scoringMs,
        },
      },
      { scores: textsOf(scores) },
      memory.keys,
    );
  }

  /** The answers that have queued up are not all sent to a judge that keeps failing. Gives false once the run is halted. */
  private async waitForJudge(turn: Turn): Promise<boolean> {
    const { run } = this;
    await turn.waitForJudge(run.halted);
    while (!run.halted.aborted) {
      const next = run.troubles.nextVerdict();
      if (next === 'go-on') return true;
      if (next === 'wait') await wait(TROUBLE_POLL_MS, [run.halted]);
      else run.stop(next);
    }
    return false;
  }

  private saveUnfinished(
    slot: OpenSlot,
    outcome: Outcome,
    texts: AttemptTexts,
    spent?: AttemptResult,
  ): Promise<Outcome> {
    const result = { ...spent, error: texts.error?.code };
    return this.tools.recorder.saveAttempt(
      this.run,
      { ...keyOf(slot), outcome, judges: '', metrics: {}, disputed: false, pending: false, result },
      texts,
    );
  }

  private taskFor({ position, repetition }: OpenSlot): AttemptTask {
    const { row, aborted } = this.run;
    return {
      purpose: 'testing',
      tenant: this.tools.scoring.tenant,
      actor: row.evaluation.startedBy,
      service: row.service,
      environment: row.environment,
      run: row.id,
      attempt: `${row.originId}-${position}-${repetition}`,
      signal: aborted,
    };
  }
}

function keyOf({ position, repetition, invokedIn }: OpenSlot): {
  position: number;
  repetition: number;
  invokedIn: string | null;
} {
  return { position, repetition, invokedIn: invokedIn ?? null };
}

/** Nothing where no model gave one, since that says nothing about how busy it is. */
function timeOfVerdict(ms: number, calls: number, failure?: Failure): number | undefined {
  if (failure && isUnreachable(failure)) return Infinity;
  return calls > 0 ? ms / calls : undefined;
}

function millisecondsSince(start: number): number {
  return Math.round(performance.now() - start);
}
