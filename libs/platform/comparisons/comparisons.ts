import { Injectable } from '@nestjs/common';
import {
  type CaseComparison,
  ComparisonQuery,
  type ComparisonView,
  type Conclusion,
  EtterprovError,
  parse,
} from '#contracts';
import { Database, type Transaction } from '#database';
import type { Message } from '#i18n';
import {
  type CaseFinding,
  type CasePair,
  compare,
  type ComparedRun,
  conclusionOf,
  Distinct,
  drawsOf,
  type Groups,
  servedChanges,
} from '#rules';
import { type Caller, demand, may, reasonFor } from '../access/index.ts';
import { attemptResults, completedRuns, findRun, lineOf, type RunRow } from '../runs/index.ts';
import { publishedVersion, versionInUse } from '../services/index.ts';
import { inParts } from '../setup/index.ts';
import { caseGroups, caseKinds, counterparts } from '../test-sets/index.ts';
import { caseViews } from './case-views.ts';
import { changeInCost, changeInTime } from './time-and-cost.ts';

type Summary = Omit<ComparisonView, 'cases' | 'nextCursor'>;

interface Compared {
  baseline: RunRow;
  candidate: RunRow;
  pairs: CasePair[];
  groups: Groups;
  summary: Summary;
}

/** Reads saved scores, and calls no model. */
@Injectable()
export class Comparisons {
  constructor(private readonly database: Database) {}

  async compare(caller: Caller, id: string, query: ComparisonQuery = {}): Promise<ComparisonView> {
    demand(caller, 'view');
    const { baseline, change, limit, cursor = 0 } = parse(ComparisonQuery, query);
    return this.database.inTenant(caller.tenant, async (transaction) => {
      const compared = await compareRuns(transaction, caller, id, baseline);
      const listed = change ? compared.pairs.filter(({ finding }) => finding.change === change) : compared.pairs;
      const start = Number(cursor);
      const cases = await caseViews(transaction, caller, compared, listed.slice(start, start + limit));
      const end = start + cases.length;
      return { ...compared.summary, cases, nextCursor: end < listed.length ? String(end) : null };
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
    // The pairs are held for as long as a download lasts, and most of their findings are alike.
    const findings = new Distinct<CaseFinding>();
    for (const pair of compared.pairs) pair.finding = findings.shared(pair.finding);
    return { ...compared.summary, cases: this.casesOf(caller, compared) };
  }

  /** For a tool: the conclusion on `pass`, and what became of each independent draw's cases. It reads no text. */
  onPass(caller: Caller, id: string, baseline: string): Promise<{ conclusion: Conclusion; draws: CaseFinding[][] }> {
    return this.database.inTenant(caller.tenant, async (transaction) => {
      const { summary, pairs, groups } = await compareRuns(transaction, caller, id, baseline);
      const draws = drawsOf(pairs, groups, ({ candidate }) => candidate ?? -1);
      return {
        conclusion: summary.metrics.pass?.conclusion ?? 'nothing-shared',
        draws: draws.map((draw) => draw.map(({ finding }) => finding)),
      };
    });
  }

  private async *casesOf(caller: Caller, compared: Compared): AsyncGenerator<CaseComparison> {
    const read = (pairs: CasePair[]): Promise<CaseComparison[]> =>
      this.database.inTenant(caller.tenant, (transaction) => caseViews(transaction, caller, compared, pairs));
    for await (const part of inParts(compared.pairs, read)) yield* part.map(([, view]) => view);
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
  const groups = await caseGroups(transaction, candidate.versionId);
  const { metrics, counts, pairs } = compare(
    await scored(transaction, baseline, []),
    await scored(transaction, candidate, await caseKinds(transaction, candidate.versionId)),
    await counterparts(transaction, candidate.versionId, baseline.versionId),
    groups,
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
    notices: noticesOf(baseline, candidate).map((notice) => reasonFor(caller, notice)),
    caveat: reasonFor(caller, { code: 'comparisons.caveat' }),
  };
  return { baseline, candidate, pairs, groups, summary };
}

/** What else than the spec may be behind a difference. */
function noticesOf(baseline: RunRow, candidate: RunRow): Message[] {
  const served = servedChanges(baseline.progress.judging.answeredBy, candidate.progress.judging.answeredBy);
  const isScoredAlike = baseline.plan.scoringVersion === candidate.plan.scoringVersion;
  return isScoredAlike ? served : [...served, { code: 'comparisons.other-scoring' }];
}

export async function findCompleted(transaction: Transaction, id: string): Promise<RunRow> {
  const run = await findRun(transaction, id);
  if (run.state !== 'completed') throw new EtterprovError('run-not-completed');
  return run;
}

/** The published version's latest completed run, other than this one and those that hold the same answers. */
async function defaultBaseline(
  transaction: Transaction,
  { service, testSet, environment, ...own }: RunRow,
): Promise<RunRow> {
  const published = await versionInUse(transaction, service);
  const runs = published
    ? await completedRuns(transaction, { service, testSet, environment, specHash: published.specHash })
    : [];
  const others = runs.filter((run) => lineOf(run) !== lineOf(own));
  // A version that has decayed under its watch must not lower the bar.
  const baseline = others.find(({ plan }) => plan.series?.kind !== 'watch') ?? others.at(-1);
  if (!baseline) throw new EtterprovError('no-baseline');
  return baseline;
}

/** Only the cases that the run has attempts of. */
async function scored(transaction: Transaction, run: RunRow, kinds: { metrics: string[] }[]): Promise<ComparedRun> {
  const cases: ComparedRun['cases'] = [];
  for (const attempt of await attemptResults(transaction, run)) {
    const { position } = attempt;
    const last = cases.at(-1);
    if (last?.position === position) last.attempts.push(attempt);
    else cases.push({ position, metrics: kinds[position]?.metrics ?? [], attempts: [attempt] });
  }
  const { service, environment, testSet } = run;
  return { service, environment, testSet, rubrics: run.plan.rubrics, cases };
}

async function sideOf(
  transaction: Transaction,
  { id, service, specHash }: RunRow,
): Promise<ComparisonView['baseline']> {
  const { version = null, withdrawal } = (await publishedVersion(transaction, service, { specHash })) ?? {};
  return { run: id, specHash, version, ...(withdrawal && { withdrawn: true }) };
}
