import { Injectable } from '@nestjs/common';
import {
  type CaseComparison,
  ComparisonQuery,
  type ComparisonView,
  EtterprovError,
  type Input,
  parse,
} from '#contracts';
import { Database, type Transaction } from '#database';
import { type CasePair, compare, type ComparedCase, type ComparedRun, conclusionOf, tallyOf } from '#rules';
import { type Caller, demand, may, reasonFor } from '../access/index.ts';
import { attemptResults, completedRuns, findRun, type RunRow } from '../runs/index.ts';
import { publishedVersion } from '../services/index.ts';
import { auditCasesShown, type CaseFacts, caseFacts, casesAt, hiddenId, shownTo } from '../test-sets/index.ts';
import { changeInCost, changeInTime } from './time-and-cost.ts';

type RunCase = ComparedCase & CaseFacts;
type Summary = Omit<ComparisonView, 'cases' | 'nextCursor'>;

interface Compared {
  baseline: RunRow;
  candidate: RunRow;
  pairs: CasePair<RunCase>[];
  summary: Summary;
}

const CASES_PER_READ = 200;

/** Reads saved scores, and calls no model. */
@Injectable()
export class Comparisons {
  constructor(private readonly database: Database) {}

  async compare(caller: Caller, id: string, query: ComparisonQuery = {}): Promise<ComparisonView> {
    demand(caller, 'view');
    const { baseline, change, limit, cursor = 0 } = parse(ComparisonQuery, query);
    return this.database.inTenant(caller.tenant, async (transaction) => {
      const compared = await compareRuns(transaction, caller, id, baseline);
      const listed = change ? compared.pairs.filter((pair) => pair.change === change) : compared.pairs;
      const end = Number(cursor) + limit;
      return {
        ...compared.summary,
        cases: await caseViews(transaction, caller, compared, listed.slice(Number(cursor), end)),
        nextCursor: end < listed.length ? String(end) : null,
      };
    });
  }

  /** As `compare`, with every case. Their texts are read as they are asked for. */
  async compareAll(
    caller: Caller,
    id: string,
    query: Pick<ComparisonQuery, 'baseline'> = {},
  ): Promise<Summary & { cases: AsyncIterable<CaseComparison> }> {
    demand(caller, 'view');
    const { baseline } = parse(ComparisonQuery, query);
    const compared = await this.database.inTenant(caller.tenant, (transaction) =>
      compareRuns(transaction, caller, id, baseline),
    );
    return { ...compared.summary, cases: this.casesOf(caller, compared) };
  }

  private async *casesOf(caller: Caller, compared: Compared): AsyncGenerator<CaseComparison> {
    for (let start = 0; start < compared.pairs.length; start += CASES_PER_READ) {
      const page = compared.pairs.slice(start, start + CASES_PER_READ);
      yield* await this.database.inTenant(caller.tenant, (transaction) =>
        caseViews(transaction, caller, compared, page),
      );
    }
  }
}

async function compareRuns(
  transaction: Transaction,
  caller: Caller,
  id: string,
  baselineId?: string,
): Promise<Compared> {
  const candidate = await findCompleted(transaction, id);
  const baseline = await (baselineId
    ? findCompleted(transaction, baselineId)
    : defaultBaseline(transaction, candidate));
  const after = await caseFacts(transaction, candidate.versionId);
  const before = baseline.versionId === candidate.versionId ? after : await caseFacts(transaction, baseline.versionId);
  const { metrics, counts, pairs } = compare(
    await scored(transaction, baseline, before),
    await scored(transaction, candidate, after),
  );
  const summary: Summary = {
    baseline: await sideOf(transaction, baseline),
    candidate: await sideOf(transaction, candidate),
    metrics: Object.fromEntries(
      Object.entries(metrics).map(([name, each]) => [
        name,
        { ...each, message: reasonFor(caller, conclusionOf(each)).message },
      ]),
    ),
    counts,
    answerMs: changeInTime(baseline, candidate),
    ...(may(caller, 'view-usage') && { cost: changeInCost(baseline, candidate) }),
    caveat: reasonFor(caller, { code: 'comparisons.caveat' }),
  };
  return { baseline, candidate, pairs, summary };
}

async function caseViews(
  transaction: Transaction,
  caller: Caller,
  { baseline, candidate }: Compared,
  page: CasePair<RunCase>[],
): Promise<CaseComparison[]> {
  const removed = page.map((pair) => (pair.candidate ? undefined : pair.baseline));
  const current = page.map((pair) => pair.candidate);
  const inputs = new Map([
    ...(await inputsOf(transaction, caller, baseline, removed)),
    ...(await inputsOf(transaction, caller, candidate, current)),
  ]);
  return page.map((pair) => caseView(caller, pair, inputs));
}

async function findCompleted(transaction: Transaction, id: string): Promise<RunRow> {
  const run = await findRun(transaction, id);
  if (run.state !== 'completed') throw new EtterprovError('run-not-completed');
  return run;
}

/** The published version's latest completed run, other than this one and those that hold the same answers. */
async function defaultBaseline(
  transaction: Transaction,
  { service, testSet, environment, originId }: RunRow,
): Promise<RunRow> {
  const published = await publishedVersion(transaction, service);
  const runs = published
    ? await completedRuns(transaction, { service, testSet, environment, specHash: published.specHash })
    : [];
  const baseline = runs.find((run) => run.originId !== originId);
  if (!baseline) throw new EtterprovError('no-baseline');
  return baseline;
}

async function scored(transaction: Transaction, run: RunRow, facts: CaseFacts[]): Promise<ComparedRun<RunCase>> {
  const cases = facts.map((each): RunCase => ({ ...each, attempts: [] }));
  for (const attempt of await attemptResults(transaction, run)) cases[attempt.position]?.attempts.push(attempt);
  const { service, environment, testSet } = run;
  return { service, environment, testSet, cases: cases.filter(({ attempts }) => attempts.length > 0) };
}

/** By case id, for those that the caller may see. */
async function inputsOf(
  transaction: Transaction,
  caller: Caller,
  run: RunRow,
  cases: (RunCase | undefined)[],
): Promise<[string, Input | undefined][]> {
  const positions = cases.flatMap((each) => each?.position ?? []);
  const shown = await casesAt(transaction, run.versionId, positions, await shownTo(transaction, caller, run.testSet));
  const { service, testSet } = run;
  await auditCasesShown(transaction, caller, run.versionId, [...shown.keys()], { service, testSet, run: run.id });
  return [...shown.values()].map(({ id, steps }) => [id, steps.findLast(({ input }) => input)?.input]);
}

async function sideOf(
  transaction: Transaction,
  { id, service, specHash }: RunRow,
): Promise<ComparisonView['baseline']> {
  return { run: id, specHash, version: (await publishedVersion(transaction, service, specHash))?.version ?? null };
}

function caseView(
  caller: Caller,
  { change, differences, baseline, candidate }: CasePair<RunCase>,
  inputs: Map<string, Input | undefined>,
): CaseComparison {
  const { id = '', inputDigest = '', split = 'open', erased } = candidate ?? baseline ?? {};
  return {
    case: inputs.has(id) ? id : hiddenId({ id, inputDigest }),
    split,
    change,
    baseline: baseline ? tallyOf(baseline) : null,
    candidate: candidate ? tallyOf(candidate) : null,
    differences: differences.map((code) => ({
      ...reasonFor(caller, { code: `comparisons.difference.${code}` }),
      code,
    })),
    input: inputs.get(id),
    ...(erased && { erased }),
  };
}
