import { randomUUID } from 'node:crypto';
import { Injectable } from '@nestjs/common';
import { rereads } from '#contracts';
import { Database, isOutage } from '#database';
import { promptVersionOf } from '#rules';
import { Capabilities } from '../../capabilities/index.ts';
import { Checker, JudgeSelection, Scorer } from '../../judging/index.ts';
import { ModelPolicy, Models, MonthlyCaps, readBooks } from '../../model-policy/index.ts';
import { rubricsAt } from '../../rubrics/index.ts';
import { type Service, Specs } from '../../services/index.ts';
import { Configuration } from '../../setup/index.ts';
import { Telemetry } from '../../telemetry/index.ts';
import type { RunRow } from '../entities.ts';
import { Gatekeeper } from '../gatekeeper.ts';
import { runsOf, UNFINISHED } from '../queries.ts';
import { Confirmations } from '../starting/confirmations.ts';
import { VerdictReuse } from '../verdicts/verdict-reuse.ts';
import type { ActiveRun } from './active-run.ts';
import { Attempts } from './attempts.ts';
import { capabilityNameFor, converse } from './conversation.ts';
import { closeRun } from '../closing/close-run.ts';
import { closeWaitingRunsUntil } from '../closing/close-waiting.ts';
import { beginWaiting } from '../late-scores/awaiting.ts';
import type { Lease } from '../../jobs/index.ts';
import { Meter } from './meter.ts';
import { type OpenSlot, openSlots } from './open-slots.ts';
import type { Pace, Turn } from './pace.ts';
import { Pacing } from './pacing.ts';
import { Recorder } from './recorder.ts';
import { stopWatchFor } from './stop-watch.ts';

const HEARTBEAT_MS = 500;

interface Execution {
  lease: Lease;
  recorder: Recorder;
  meter: Meter;
  pace: Pace;
  /** Leaves every run. After an outage the attempts under way are still saved, and after anything else none can be. */
  fail: (error: unknown) => void;
}

/** Works through an evaluation's runs at one pace, until each has ended or is halted. */
@Injectable()
export class Runner {
  constructor(
    private readonly database: Database,
    private readonly configuration: Configuration,
    private readonly capabilities: Capabilities,
    private readonly specs: Specs,
    private readonly models: Models,
    private readonly checker: Checker,
    private readonly scorer: Scorer,
    private readonly telemetry: Telemetry,
    private readonly policy: ModelPolicy,
    private readonly monthlyCaps: MonthlyCaps,
    private readonly gatekeeper: Gatekeeper,
    private readonly confirmations: Confirmations,
    private readonly pacing: Pacing,
  ) {}

  async execute(lease: Lease, runs: ActiveRun[]): Promise<void> {
    const first = runs[0]?.row;
    if (!first) return;
    const meter = await this.meterFor(lease);
    for (const run of runs) meter.admit(run);
    const errors: unknown[] = [];
    const recorder = new Recorder(lease, runs, meter);
    const fail = (error: unknown): void => {
      errors.push(error);
      for (const run of runs) {
        if (isOutage(error)) run.handOver(this.configuration.settings.worker.handoverSeconds);
        else run.halt(0);
      }
    };
    const heartbeat = setInterval(() => void recorder.flush().catch(fail), HEARTBEAT_MS);
    try {
      await lease.within((transaction) =>
        transaction.rows(
          `UPDATE runs SET state = 'running', started_at = coalesce(started_at, now()) WHERE id = ANY($1) AND ${UNFINISHED}`,
          [runs.map(({ row }) => row.id)],
        ),
      );
      const service = await this.serviceFor(lease, first, runs);
      const pace = this.pacing.paceFor(first.evaluation.concurrency, runs, meter, service);
      const execution: Execution = { lease, recorder, meter, pace, fail };

      // Every run has its first cases at hand before any starts, so that none takes all the places.
      const readied = await Promise.all(runs.map((run) => this.ready(lease, run)));
      const driven = new AbortController();
      const closing = closeWaitingRunsUntil(driven.signal, lease, this.confirmations).catch(fail);
      await Promise.all(readied.map(({ run, slots }) => this.drive(execution, run, slots, service).catch(fail)));
      driven.abort();
      await closing;
    } finally {
      clearInterval(heartbeat);
    }
    if (errors.every(isOutage)) await recorder.flush();
    if (errors.length > 0) throw errors.find((error) => !isOutage(error)) ?? errors[0];
  }

  private meterFor(lease: Lease): Promise<Meter> {
    return lease.within(async (transaction) => {
      const rows = await runsOf(transaction, [lease.id]);
      const meter = new Meter(lease.tenant, rows, this.policy, this.monthlyCaps);
      meter.learn(await readBooks(transaction));
      return meter;
    });
  }

  /** Stops the runs if their spec has changed. Judging or scoring again needs no service, so it also works for a spec that can no longer be run. */
  private async serviceFor(lease: Lease, first: RunRow, runs: ActiveRun[]): Promise<Service | undefined> {
    if (rereads(first.plan.derivation)) return undefined;
    const { service, problems } = await this.specs.find(lease.tenant, first.service, first.specHash);
    if (problems.length > 0) for (const run of runs) run.stop({ reason: 'spec-changed' });
    return service;
  }

  private async ready(lease: Lease, run: ActiveRun): Promise<{ run: ActiveRun; slots: AsyncIterable<OpenSlot> }> {
    if (run.row.plan.seed !== undefined)
      run.watch = await lease.within((transaction) => stopWatchFor(transaction, run.row));
    const pages = openSlots(this.database, lease.tenant, run.row, run.watch?.order);
    const first = await pages.next();
    async function* slots(): AsyncGenerator<OpenSlot> {
      yield* first.value ?? [];
      for await (const page of pages) yield* page;
    }
    return { run, slots: slots() };
  }

  private async drive(
    execution: Execution,
    run: ActiveRun,
    slots: AsyncIterable<OpenSlot>,
    service?: Service,
  ): Promise<void> {
    await this.makeAttempts(execution, run, slots, service);
    const { lease, meter } = execution;
    if (!run.halted.aborted && !run.row.positions && !meter.holdsBack(run))
      meter.spend(run, 'judges', await this.gatekeeper.tryControls(lease.tenant, run.row, run.aborted));
    // The host's revisions may have moved while the run went on.
    if (!run.halted.aborted) await this.serviceFor(lease, run.row, [run]);
    await execution.recorder.letGo(run);
    if (run.halted.aborted && !run.row.stop) return;
    if (!(await beginWaiting(lease, run.row))) await closeRun(lease, run.row, this.confirmations);
  }

  private async makeAttempts(
    execution: Execution,
    run: ActiveRun,
    slots: AsyncIterable<OpenSlot>,
    service?: Service,
  ): Promise<void> {
    const { database, models, scorer, capabilities } = this;
    const { lease, recorder, meter, pace } = execution;
    const name = capabilityNameFor(run.row, randomUUID());
    const { form, classes, language } = run.row.plan;
    const rubrics = run.row.plan.rubrics && (await lease.within((each) => rubricsAt(each, run.row.plan.rubrics)));
    const attempts = new Attempts(run, {
      database,
      models,
      scorer,
      verdicts: await VerdictReuse.of(database, models, lease.tenant, run.row, run.aborted),
      recorder,
      meter,
      pace,
      check: (testCase, answers, stepMs) =>
        this.checker.check(lease.tenant, { testCase, answers, stepMs, form, classes }, run.aborted),
      invoke: (testCase, task) => capabilities.invoke(name, testCase, task),
      scoring: {
        tenant: lease.tenant,
        form,
        classes,
        rubrics,
        language,
        judges: new JudgeSelection(models, run.row.progress.judging, promptVersionOf(run.row.plan)),
      },
    });

    const { limits } = this.configuration.settings;
    const names = { tenant: lease.tenant, service: run.row.service, run: run.row.id };
    const inFlight = new Set<Promise<unknown>>();
    const unregister =
      service && capabilities.register(name, (testCase, task) => converse(service, limits, testCase, task));
    try {
      for await (const slot of slots) {
        if (run.watch?.blocked) run.stop({ reason: 'stopped-early', params: run.watch.blocked });
        const turn = await takeTurn(execution, run, slot, inFlight);
        if (!turn) break;
        const { position, repetition } = slot;
        const attempt: Promise<unknown> = this.telemetry
          .attempt({ ...names, position, repetition }, () => attempts.make(slot, turn))
          .catch(execution.fail)
          .finally(() => {
            inFlight.delete(attempt);
            turn.end();
          });
        inFlight.add(attempt);
        if (run.row.evaluation.concurrency === null) run.row.progress.underWay = inFlight.size;
      }
    } finally {
      await Promise.all(inFlight);
      unregister?.();
    }
  }
}

/** Waits until the run may start another attempt. Gives nothing once it is halted. */
async function takeTurn(
  { pace, meter }: Execution,
  run: ActiveRun,
  { testCase }: OpenSlot,
  inFlight: Set<Promise<unknown>>,
): Promise<Turn | undefined> {
  for (;;) {
    const turn = await pace.enter(run.halted, testCase);
    if (!turn) return undefined;
    const next = run.troubles.nextStep(inFlight.size);
    if (typeof next === 'object') run.stop(next);
    meter.stopAtCap(run);
    if (next === 'go-on' && !run.halted.aborted) return turn;
    turn.end();
    if (next === 'wait') await Promise.race(inFlight);
  }
}
