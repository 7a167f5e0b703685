import { Injectable } from '@nestjs/common';
import { USUAL_CONCURRENCY } from '#contracts';
import { membersOf } from '#rules';
import { Models } from '../../model-policy/index.ts';
import type { Service } from '../../services/index.ts';
import { Configuration } from '../../setup/index.ts';
import type { ActiveRun } from './active-run.ts';
import type { Meter } from './meter.ts';
import { AutomaticPace, fixedPace, type Pace } from './pace.ts';
import { Window } from './window.ts';

/** A run that may stop early has at most this share of its finished attempts under way, which stopping would waste. */
const SHARE_TO_RISK = 1 / 4;

/** About the most that any model takes and gives. What calls have cost so far says nothing of the next. */
const LARGEST_CALL = { input: 1_000_000, output: 128_000 };

/** Chooses an evaluation's pace. docs/adr/0022-finding-the-pace.md has the reasons. */
@Injectable()
export class Pacing {
  constructor(
    private readonly configuration: Configuration,
    private readonly models: Models,
  ) {}

  paceFor(concurrency: number | null, runs: ActiveRun[], meter: Meter, service?: Service): Pace {
    if (concurrency !== null) return fixedPace(concurrency);
    const { limits, worker } = this.configuration.settings;
    const answering = service?.models ?? [];
    const judging = runs.flatMap(({ row }) => row.progress.judging.candidates.flatMap(({ model }) => membersOf(model)));
    const timeoutOf = (models: string[]): number =>
      Math.min(...models.map((model) => this.models.client.timeoutMs(model)));
    const stepMs = (service?.timeoutSeconds?.step ?? Infinity) * 1000;
    const windows = {
      answers:
        service?.concurrency === undefined
          ? new Window(USUAL_CONCURRENCY, Infinity, USUAL_CONCURRENCY)
          : new Window(
              Math.min(service.concurrency >= 1 ? service.concurrency : 1, limits.concurrency),
              Math.min(stepMs, timeoutOf(answering)),
            ),
      judges: new Window(limits.concurrency, timeoutOf(judging)),
    };
    const models = [...answering, ...judging, ...runs.flatMap(({ row }) => row.plan.hostJudgeModels)];
    const dearest = this.models.meter([...new Set(models)].map((model) => ({ model, usage: LARGEST_CALL })));
    return new AutomaticPace(windows, limits.concurrency, () =>
      Math.min(meter.attemptsCovered(dearest, worker.evaluationsPerTenant), ...runs.map(attemptsToRisk)),
    );
  }
}

function attemptsToRisk({ watch, troubles, halted, row }: ActiveRun): number {
  const { total, passed, failed, unscored, errored } = row.progress.counts;
  const finished = passed + failed + unscored + errored;
  if (halted.aborted || finished >= total) return Infinity;
  if (!troubles.hasSeenOneThrough) return 0;
  return watch ? finished * SHARE_TO_RISK : Infinity;
}
