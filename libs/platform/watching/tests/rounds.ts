import { Injectable, type OnModuleInit } from '@nestjs/common';
import { isRefusal } from '#contracts';
import type { Transaction } from '#database';
import type { Message } from '#i18n';
import { membersOf } from '#rules';
import type { Lease } from '../../jobs/index.ts';
import { ModelPolicy } from '../../model-policy/index.ts';
import { type RunRow, runsOfSeries, SeriesRunner, starter } from '../../runs/index.ts';
import { listingOf } from '../../services/index.ts';
import { AlarmLine } from '../alarms/raising.ts';
import { lockWatch, type Watch } from '../queries.ts';
import { resultsOf, soundAlarms } from './conclusions.ts';
import { type Finding, findingOf } from './findings.ts';
import { baselinesOf } from './published-results.ts';
import { nextTime, planFor, planRound, type RoundPlan, timeNow } from './schedule.ts';

interface Round {
  id: string;
  service: string;
  /** Or why there was nothing to run. */
  plan: RoundPlan | Message;
  /** By test set. */
  refusals: Record<string, Message[]>;
  beganAt: Date;
}

/** Runs the published version at each time of its schedule. A round is a series, and plans the next as it ends. */
@Injectable()
export class Rounds implements OnModuleInit {
  constructor(
    private readonly runner: SeriesRunner,
    private readonly policy: ModelPolicy,
  ) {}

  onModuleInit(): void {
    this.runner.register('watch', (lease) => this.advance(lease));
  }

  private async advance(lease: Lease): Promise<'more' | 'done'> {
    const { round, watch } = (await lease.within((transaction) => this.begin(transaction, lease.id))) ?? {};
    if (!round || !watch) return 'done';
    const { plan, refusals } = round;
    const own = await lease.within((transaction) => runsOfSeries(transaction, round.id));
    const findings: Finding[] = [];
    if ('testSets' in plan)
      for (const testSet of plan.testSets) {
        const runs = own.filter((run) => run.testSet === testSet);
        const finding = await lease.within(async (transaction) => {
          const baselines = await baselinesOf(transaction, round, plan, testSet);
          const refusal = Object.hasOwn(refusals, testSet) ? refusals[testSet] : undefined;
          return findingOf(transaction, { testSet, baselines, runs }, plan.bars, refusal);
        });
        if (finding.needsRun) return this.startRun(lease, watch, round, plan, finding).then(() => 'more');
        findings.push(finding);
      }
    await lease.within((transaction) => this.conclude(transaction, round, findings));
    return 'done';
  }

  /** Nothing for a round that has been replaced or has ended, or whose service is archived. */
  private async begin(transaction: Transaction, id: string): Promise<{ round: Round; watch: Watch } | undefined> {
    const [service] = await transaction.column<string>('SELECT service FROM watch_rounds WHERE id = $1', [id]);
    if (service === undefined) return undefined;
    const watch = await lockWatch(transaction, service);
    const [round] = await transaction.rows<Round>(
      `UPDATE watch_rounds SET plan = coalesce(plan, $2), began_at = coalesce(began_at, clock_timestamp())
       WHERE id = $1 AND ended_at IS NULL RETURNING id, service, coalesce(plan, $2) AS plan, refusals,
         coalesce(began_at, now()) AS "beganAt"`,
      [id, await planFor(transaction, service)],
    );
    if (!round) return undefined;
    if (!(await listingOf(transaction, { service })).archived) return { round, watch };
    await transaction.rows('DELETE FROM watch_rounds WHERE id = $1', [id]);
    await this.planNext(transaction, watch);
    return undefined;
  }

  private async startRun(lease: Lease, watch: Watch, round: Round, plan: RoundPlan, finding: Finding): Promise<void> {
    const { tenant, id } = lease;
    const { testSet, runs, baselines } = finding;
    const step = `${plan.testSets.indexOf(testSet)}-${runs.length}`;
    const testSetVersion = runs[0]?.plan.testSetVersion;
    try {
      await this.runner.startRun(lease, starter({ tenant, actor: watch.savedBy, language: watch.language }), {
        series: {
          kind: 'watch',
          id,
          step,
          testSetVersion,
          skipsConfirming: true,
          keepsJudge: true,
          asksAnew: finding.usable.length > 0,
        },
        service: round.service,
        specHash: plan.specHash,
        environment: plan.environment,
        testSets: [{ testSet }],
        judge: this.judgeOf(tenant, baselines[0]?.at(-1)),
        idempotencyKey: `watch-${id}-${step}`,
      });
    } catch (error) {
      if (!isRefusal(error)) throw error;
      const refusals = { ...round.refusals, [testSet]: error.reasons.length > 0 ? error.reasons : [error.summary] };
      await lease.within((each) => each.rows('UPDATE watch_rounds SET refusals = $2 WHERE id = $1', [id, refusals]));
    }
  }

  /** A judge that was named for the published results is kept while the tenant has it, since another would move the rate. */
  private judgeOf(tenant: string, published?: RunRow): true | string | string[] {
    const judge = published?.plan.judge;
    if (typeof judge !== 'string') return true;
    const members = membersOf(judge);
    if (!members.every((member) => this.policy.judges(tenant).includes(member))) return true;
    return members.length > 1 ? members : judge;
  }

  private async conclude(
    transaction: Transaction,
    { id, service, plan, beganAt }: Round,
    findings: Finding[],
  ): Promise<void> {
    const watch = await lockWatch(transaction, service);
    const found =
      'testSets' in plan
        ? { version: plan.version, beganAt, findings, obstacles: findings.flatMap(({ obstacles }) => obstacles) }
        : { beganAt, findings, obstacles: [plan] };
    await transaction.rows('UPDATE watch_rounds SET results = $2, ended_at = clock_timestamp() WHERE id = $1', [
      id,
      JSON.stringify(resultsOf(found)),
    ]);
    const line = new AlarmLine(transaction, service, 'tests');
    await soundAlarms(line, found);
    // The schedule was removed meanwhile, so nothing else would ever end them.
    if (watch.settings.schedule === undefined) await line.end();
    await this.planNext(transaction, watch);
  }

  /** Times that passed while the last round ran, or while no worker did, are not made up for. */
  private async planNext(transaction: Transaction, { service, settings }: Watch): Promise<void> {
    await planRound(transaction, this.runner, service, await nextTime(settings, await timeNow(transaction)));
  }
}
