import { Injectable } from '@nestjs/common';
import { Database, type Transaction } from '#database';
import type { Message } from '#i18n';
import { differenceOver, type Evidence, metricsOver, regressionVerdict, substitutesFor, withObstacle } from '#rules';
import { currentGate, Decider, evidenceRunOf } from '../gates/index.ts';
import { Models } from '../model-policy/index.ts';
import { calibratedJudges } from '../review/index.ts';
import { attemptResults, type RunRow } from '../runs/index.ts';
import { Specs } from '../services/index.ts';
import { Configuration } from '../setup/index.ts';
import { caseFacts, caseGroups } from '../test-sets/index.ts';
import { evidenceOf, isCompleted } from './cell-runs.ts';
import type { Cell, MatrixPlan, MatrixResult, MatrixRow, SideResult } from './entities.ts';
import { obstacleIn, providerFaultIn } from './obstacles.ts';
import { timeAndCost } from './time-and-cost.ts';

const CAP_STOPS = new Set<string | undefined>(['cost-cap', 'monthly-cap', 'cost-unknown']);

interface ReadCell extends Cell {
  place: number;
  rows: RunRow[];
  evidence: Evidence;
}

/** Reads what a matrix's runs, and those that it reuses, came to. */
@Injectable()
export class MatrixResults {
  constructor(
    private readonly database: Database,
    private readonly configuration: Configuration,
    private readonly specs: Specs,
    private readonly models: Models,
    private readonly decider: Decider,
  ) {}

  /** `own` are the runs that the matrix started. */
  async of(tenant: string, matrix: MatrixRow, own: RunRow[]): Promise<MatrixResult> {
    const result: MatrixResult = { sides: [] };
    let first: ReadCell[] | undefined;
    for (const side of matrix.plan.sides) {
      const cells = await this.readCells(tenant, matrix.plan, side.specHash, first);
      result.sides.push(await this.sideOf(tenant, matrix, side, cells, own));
      if (first && matrix.modelCheck) {
        const both = [...first, ...cells];
        result.regression = await this.database.inTenant(tenant, (transaction) =>
          regressionOf(transaction, matrix.plan, result.sides, cells, both),
        );
      }
      first ??= cells;
    }
    return result;
  }

  private async readCells(tenant: string, plan: MatrixPlan, specHash: string, first?: ReadCell[]): Promise<ReadCell[]> {
    const read: ReadCell[] = [];
    for (const [place, cell] of plan.cells.entries()) {
      if (cell.specHash !== specHash) continue;
      const baseline = first?.find(({ testSet }) => testSet === cell.testSet)?.evidence;
      await this.database.inTenant(tenant, async (transaction) => {
        const rows = await evidenceOf(transaction, plan, cell);
        const cases = baseline?.cases ?? (await caseFacts(transaction, cell.versionId));
        const groups = await caseGroups(transaction, cell.versionId);
        const evidence: Evidence = {
          cases,
          groups,
          runs: [],
          baselineRuns: baseline?.runs ?? [],
          adoptedJudges: new Set(),
        };
        for (const row of rows) {
          const attempts = (await attemptResults(transaction, row)).map((each) => ({ ...each, case: each.position }));
          evidence.runs.push({ ...evidenceRunOf(row, cell.versionId), attempts });
        }
        read.push({ ...cell, place, rows, evidence });
      });
    }
    return read;
  }

  private async sideOf(
    tenant: string,
    { service, refusals }: MatrixRow,
    { model, specHash }: MatrixPlan['sides'][number],
    cells: ReadCell[],
    own: RunRow[],
  ): Promise<SideResult> {
    const completed = cells.map(({ rows }) => rows.filter(isCompleted));
    const started = own.filter((run) => run.specHash === specHash);
    const answeredBy = completed.flat().flatMap(({ progress }) => progress.judging.answeredBy);
    const spec = await this.specs.find(tenant, service, specHash);
    const others = substitutesFor(model, spec.service?.models ?? [], answeredBy, this.configuration.settings.models);
    const problems = cells
      .filter(({ rows }) => !rows.some(isCompleted))
      .flatMap(({ place, testSet }): Message[] => {
        const stop = started.find((run) => run.testSet === testSet)?.stop;
        if (CAP_STOPS.has(stop?.reason)) return [{ code: 'matrix.stopped-by-cap', params: { testSet } }];
        const causes: Message[] = stop ? [{ code: `runs.stop.${stop.reason}`, params: stop.params }] : [];
        return [{ code: 'matrix.unfinished', params: { testSet } }, ...causes, ...(refusals[place] ?? [])];
      });
    if (others.length > 0) problems.push({ code: 'matrix.other-model', params: { model, others: others.join(', ') } });

    // A model that awaits release is compared so that it can be released, so that is not held against it here.
    const { verdict, reason } = await this.database.inTenant(tenant, (transaction) =>
      this.decider.decide(transaction, service, { ...spec, unreleased: [] }),
    );
    const evidence = cells.map((cell) => cell.evidence);
    const runs = new Map([...completed.flat(), ...started].map((run) => [run.id, run]));
    return {
      model,
      specHash,
      metrics: metricsOver(evidence),
      difference: differenceOver(evidence) ?? null,
      gate: withObstacle({ verdict, reason }, problems[0]),
      ...timeAndCost(completed, this.models.priceOf),
      servedModels: [...new Set(answeredBy.map(({ served }) => served))],
      problems,
      runs: [...runs.values()].map(({ id, testSet }) => ({ id, testSet, reused: !own.some((run) => run.id === id) })),
    };
  }
}

async function regressionOf(
  transaction: Transaction,
  { service, judge }: MatrixPlan,
  sides: SideResult[],
  candidate: ReadCell[],
  both: ReadCell[],
): Promise<MatrixResult['regression']> {
  const identities = both.flatMap(({ rows }) => rows.flatMap(({ progress }) => progress.judging.identities));
  const verdict = regressionVerdict(
    (await currentGate(transaction, service))?.gate.rules ?? [],
    new Map(candidate.map(({ testSet, evidence }) => [testSet, evidence])),
    await calibratedJudges(
      transaction,
      identities,
      candidate.flatMap(({ rows }) => rows.flatMap(({ plan }) => plan.rubrics ?? [])),
    ),
  );
  const problems = sides.flatMap((side) => side.problems);
  const isOtherModel = problems.some(({ code }) => code === 'matrix.other-model');
  if (verdict === 'fail' && !isOtherModel) return { verdict };
  const fault = providerFaultIn(problems, [...sides.map(({ model }) => model), ...(judge ? [judge] : [])]);
  if (problems.length > 0) return { verdict: 'inconclusive', ...(fault ?? { obstacle: obstacleIn(problems) }) };
  if (verdict === 'pass' || verdict === 'unchanged') return { verdict };
  return { verdict, obstacle: sides.some(({ metrics }) => metrics.pass?.missing) ? 'missing-results' : 'uncertain' };
}
