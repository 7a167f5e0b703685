import { Injectable } from '@nestjs/common';
import { IsNull, LessThan } from 'typeorm';
import {
  type Activity,
  AttemptKey,
  type AttemptQuery,
  type AttemptView,
  NewDerivedRun,
  NewRun,
  type Page,
  parse,
  RunQuery,
  type RunSummary,
  type RunView,
  type TraceView,
} from '#contracts';
import type { AuditAction } from '#i18n';
import { type Caller, demand } from '../access/index.ts';
import { AUDIT_LOG } from '../audit/index.ts';
import { Capabilities } from '../capabilities/index.ts';
import { EvalEvents } from '../events/index.ts';
import { toPage } from '../http/index.ts';
import { findRun, given, newestRuns, UNFINISHED } from './queries.ts';
import { AttemptFinder } from './reading/attempt-finder.ts';
import { findAttempt } from './reading/attempt-rows.ts';
import { classesFor, metricGroupsFor } from './reading/metric-groups.ts';
import { runSummary, runView } from './reading/run-view.ts';
import { traceView } from './reading/trace-view.ts';
import { EVAL_RUN, type EvalRunInput } from './starting/eval-run.ts';
import { Stopping } from './stopping.ts';
import { AFTER_CANCELLING, untilFinal, type WaitOptions } from './waiting.ts';

/** What can take a text away from someone who has it on screen. */
const CHANGES_OF_TEXTS: AuditAction[] = ['case-erased', 'answers-erased', 'run-expired', 'test-set-saved'];

@Injectable()
export class Runs {
  constructor(
    private readonly capabilities: Capabilities,
    private readonly stopping: Stopping,
    private readonly finder: AttemptFinder,
    private readonly events: EvalEvents,
  ) {}

  async start(caller: Caller, service: string, request: NewRun): Promise<RunView> {
    const { testSet, cases, except, failedIn, ...settings } = parse(NewRun, request);
    return this.started(caller, { ...settings, service, testSets: [{ testSet, cases, except, failedIn }] });
  }

  /** Starts a new run that fills in what a finished one lacks, or judges its answers again. */
  async derive(caller: Caller, id: string, request: NewDerivedRun): Promise<RunView> {
    demand(caller, 'run');
    await this.stopping.recoverAndRead(caller.tenant, (transaction) => findRun(transaction, id));
    return this.started(caller, { ...parse(NewDerivedRun, request), from: id });
  }

  async get(caller: Caller, id: string): Promise<RunView> {
    demand(caller, 'view');
    return this.view(caller, id);
  }

  /** Also for a run that the gate starts to confirm it, whose progress is told too. */
  async wait(caller: Caller, id: string, options: WaitOptions<RunView> = {}): Promise<RunView> {
    demand(caller, 'view');
    const deadline = performance.now() + (options.timeoutMs ?? Infinity);
    const ended = new AbortController();
    const stopListening = this.events.on('run-finished', ({ run }) => run === id && ended.abort());
    const run = await untilFinal(() => this.view(caller, id), options, ended.signal).finally(stopListening);
    if (run.confirmedBy)
      await this.wait(caller, run.confirmedBy, { ...options, timeoutMs: deadline - performance.now() });
    return run;
  }

  /** The evaluation's other runs go on. */
  async cancel(caller: Caller, id: string): Promise<RunView> {
    demand(caller, 'run');
    const { evaluationId } = await this.stopping.recoverAndRead(caller.tenant, (transaction) =>
      findRun(transaction, id),
    );
    await this.stopping.cancel(caller, evaluationId, id);
    return untilFinal(() => this.view(caller, id), AFTER_CANCELLING);
  }

  /** Newest first. */
  async list(caller: Caller, query: RunQuery = {}): Promise<Page<RunSummary>> {
    demand(caller, 'view');
    const { limit, cursor, mainOnly, ...filter } = parse(RunQuery, query);
    const rows = await this.stopping.recoverAndRead(caller.tenant, async (transaction) => {
      const seq = cursor && LessThan((await findRun(transaction, cursor)).seq);
      return newestRuns(transaction, given({ ...filter, seq, ...(mainOnly && { branch: IsNull() }) }), limit + 1);
    });
    return toPage(rows, limit, 'id', (run) => runSummary(caller, run));
  }

  /** In the test set's order. An attempt is listed once it has an outcome. */
  attempts(caller: Caller, id: string, query: AttemptQuery = {}): Promise<Page<AttemptView>> {
    return this.finder.list(caller, id, query);
  }

  /** As `attempts`, with every page. They are read as they are asked for. */
  allAttempts(caller: Caller, id: string): AsyncIterable<AttemptView> {
    return this.finder.all(caller, id);
  }

  /** The steps behind one attempt's answers. */
  async trace(caller: Caller, id: string, key: AttemptKey): Promise<TraceView> {
    demand(caller, 'view');
    const attempt = parse(AttemptKey, key);
    return this.stopping.recoverAndRead(caller.tenant, async (transaction) => {
      const run = await findRun(transaction, id);
      return traceView(caller, await findAttempt(transaction, caller, run, attempt));
    });
  }

  /** What is under way in the tenant. It is the same for everyone who may view. */
  async activity(caller: Caller): Promise<Activity> {
    demand(caller, 'view');
    return this.stopping.recoverAndRead(caller.tenant, async (transaction) => ({
      unfinished: await transaction.rows<Activity['unfinished'][number]>(
        `SELECT id, evaluation_id AS evaluation, service, state, progress->'counts' AS counts,
           coalesce(progress->'trouble', '[]') AS trouble FROM runs WHERE ${UNFINISHED} ORDER BY seq`,
      ),
      ...(await transaction.one<Pick<Activity, 'latestRun' | 'textsChanged'>>(
        `SELECT (SELECT id FROM runs ORDER BY seq DESC LIMIT 1) AS "latestRun",
           coalesce(max((SELECT max(seq) FROM ${AUDIT_LOG} WHERE action = kind)), 0) AS "textsChanged"
         FROM unnest($1::text[]) AS kind`,
        [CHANGES_OF_TEXTS],
      )),
    }));
  }

  private async started(caller: Caller, input: EvalRunInput): Promise<RunView> {
    const { runs } = await this.capabilities.invoke(EVAL_RUN, input, caller);
    return this.view(caller, runs[0] ?? '');
  }

  private async view(caller: Caller, id: string): Promise<RunView> {
    return this.stopping.recoverAndRead(caller.tenant, async (transaction) => {
      const run = await findRun(transaction, id);
      const groups = await metricGroupsFor(transaction, caller, run);
      return runView(caller, run, groups, await classesFor(transaction, caller, run));
    });
  }
}
