import { type Gate, isFinal, type NamedRubric, rereads, worthRetrying } from '#contracts';
import type { Transaction } from '#database';
import { type Counterparts, type Evidence, type EvidenceRun, promptVersionOf, rubricsIn } from '#rules';
import type { JudgeIdentity } from '../judging/index.ts';
import { latestVersions, rubricsAt } from '../rubrics/index.ts';
import { attemptResults, evidenceRuns, isOutdated, lineOf, type RunRow } from '../runs/index.ts';
import type { ServiceVersionRow } from '../services/index.ts';
import { caseGroups, caseKinds, counterparts, latestVersion, type TestSetVersionRow } from '../test-sets/index.ts';
import { isKnown, isOfOtherBranch, knownUntil, type KnownUntil } from './branches.ts';
import type { KeptBaseline } from './kept-baselines.ts';
import { withRescoredInPlace } from './rescored.ts';

/** What a gate is applied to. */
export interface Subject {
  service: string;
  gate: Gate;
  specHash: string;
  /** The latest release. */
  published: ServiceVersionRow | null;
  /** Its cases and runs are read as if they were the main line's. */
  branch?: string;
  /** It takes the place of the published version's results. */
  kept?: KeptBaseline;
}

export interface ReadRun extends EvidenceRun {
  row: RunRow;
  /** `position` is in the version that was run. */
  attempts: (EvidenceRun['attempts'][number] & { position: number })[];
}

export interface ReadEvidence extends Evidence {
  version: TestSetVersionRow;
  runs: ReadRun[];
  baselineRuns: ReadRun[];
  judges: JudgeIdentity[];
  /** Those that its cases name, as they are today. */
  rubrics: NamedRubric[];
  knownUntil: KnownUntil;
}

/** Of a test set that does not exist. */
export const NO_EVIDENCE: Evidence = { cases: [], groups: [], runs: [], baselineRuns: [], adoptedJudges: new Set() };

const ONLY_AGAINST = { stopped: true, current: false, unjudged: false, forAdvice: undefined };

/** Gathers the results that a gate's rules on one test set are decided from, or only the published version's. */
export async function readEvidence(
  transaction: Transaction,
  { service, gate, specHash, published, branch }: Subject,
  testSet: string,
  only?: 'baseline',
): Promise<ReadEvidence | undefined> {
  const version = await latestVersion(transaction, testSet, branch);
  if (!version) return undefined;

  const decidedOn = published?.decision?.rules.flatMap(({ runs }) => runs);
  const runsOf = (hash: string): Promise<RunRow[]> =>
    evidenceRuns(transaction, { service, testSet, specHash: hash, environment: gate.environment }, decidedOn);
  const isCompared =
    published &&
    published.specHash !== specHash &&
    gate.rules.some((rule) => rule.testSet === testSet && rule.kind === 'no-regression');
  const everywhere = only ? [] : await runsOf(specHash);
  const until = knownUntil(everywhere, branch);
  const own = everywhere.filter((run) => isKnown(run, until));
  const baseline = isCompared
    ? (await runsOf(published.specHash)).filter((run) => !run.positions && !isOfOtherBranch(run, branch))
    : [];
  const publishedOn = answeredBy(published?.publishedAt, baseline);

  const { adoptedJudge } = gate;
  const adopted = [...own, ...baseline].flatMap(({ plan, progress }) =>
    progress.judging.identities.filter(
      ({ model, promptVersion }) =>
        model === adoptedJudge?.model && promptVersion === promptVersionOf(plan, adoptedJudge.promptVersion),
    ),
  );
  const baselineRuns = await readRuns(transaction, baseline, version.id);
  const cases = await caseKinds(transaction, version.id);
  const named = rubricsIn([...new Set(cases)].flatMap(({ metrics }) => metrics));
  return {
    version,
    cases,
    rubrics: await rubricsAt(transaction, await latestVersions(transaction, named)),
    groups: await caseGroups(transaction, version.id),
    runs: (await readRuns(transaction, own, version.id)).map((run) =>
      isOfOtherBranch(run.row, branch) ? { ...run, ...ONLY_AGAINST } : run,
    ),
    knownUntil: until,
    baselineRuns: baselineRuns.map((run) => ({ ...run, later: !publishedOn.has(run.id) })),
    adoptedJudges: new Set(adopted.map(({ id }) => id)),
    judges: [...own, ...baseline].flatMap(({ progress }) => progress.judging.identities),
  };
}

/** The ids of the runs that had all their answers by then, whenever those were judged or scored. */
function answeredBy(time: Date | undefined, runs: RunRow[]): Set<string> {
  const ids = new Set<string>();
  for (const { id, endedAt, plan, derivedFrom } of runs)
    if ((time && endedAt && endedAt <= time) || (rereads(plan.derivation) && ids.has(derivedFrom ?? ''))) ids.add(id);
  return ids;
}

/** The ids of the runs that reused a verdict, and of the later ones in their lines, which may have taken it over. */
function withReusedVerdicts(runs: RunRow[]): Set<string> {
  const [lines, ids] = [new Set<string>(), new Set<string>()];
  for (const run of runs) {
    if (run.progress.judging.reused) lines.add(lineOf(run));
    if (lines.has(lineOf(run))) ids.add(run.id);
  }
  return ids;
}

export function evidenceRunOf(run: RunRow, currentVersionId: string): Omit<EvidenceRun, 'attempts'> {
  const isWhole = !run.positions;
  const trouble = run.results?.trouble ?? [];
  return {
    id: run.id,
    origin: lineOf(run),
    repetitions: run.repetitions,
    stopped: !isWhole || run.state !== 'completed' || isOutdated(run),
    unjudged: isWhole && !run.progress.judging.enabled,
    current: isWhole && run.versionId === currentVersionId,
    forAdvice: {
      isUnderWay: !isFinal(run.state),
      hasTexts: !run.textsErasedAt,
      isReplaySafe: run.plan.replaySafe,
      isOnlyUnsure:
        trouble.length > 0 && run.state === 'completed' && worthRetrying(run.progress.counts, trouble) === 0,
      isScoredByOldRules: run.state === 'completed' && isOutdated(run),
    },
  };
}

/** The run that holds the spec's newest answers, with their latest verdicts, if any can count for a pass. */
export function newestRun({ runs }: ReadEvidence): ReadRun | undefined {
  const counted = runs.filter(({ stopped, current }) => current && !stopped);
  const origins = new Set(counted.map(({ origin }) => origin));
  const newest = runs.findLast(({ id }) => origins.has(id));
  return counted.findLast(({ origin }) => origin === newest?.id) ?? counted.at(-1);
}

/** Attempts from an earlier version of the test set are carried over to the cases that are unchanged in this one. */
async function readRuns(transaction: Transaction, runs: RunRow[], versionId: string): Promise<ReadRun[]> {
  const byVersion = new Map<string, Counterparts>();
  const read: ReadRun[] = [];
  const reusing = withReusedVerdicts(runs);
  const { ordered, replaced } = withRescoredInPlace(runs);
  for (const row of ordered) {
    // It keeps its place, since that tells how old its answers are.
    if (replaced.has(row.id)) {
      read.push({ ...evidenceRunOf(row, versionId), forAdvice: undefined, row, attempts: [] });
      continue;
    }
    const counterpartOf = byVersion.get(row.versionId) ?? (await counterparts(transaction, row.versionId, versionId));
    byVersion.set(row.versionId, counterpartOf);
    const attempts: ReadRun['attempts'] = [];
    for (const attempt of await attemptResults(transaction, row)) {
      const current = counterpartOf(attempt.position);
      if (current?.sameDigest) attempts.push(Object.assign(attempt, { case: current.position }));
    }
    read.push({
      ...evidenceRunOf(row, versionId),
      ...(reusing.has(row.id) && { reusesVerdicts: true }),
      row,
      attempts,
    });
  }
  return read;
}
