import type { Gate } from '#contracts';
import type { Transaction } from '#database';
import type { Counterparts, Evidence, EvidenceRun } from '#rules';
import type { JudgeIdentity } from '../judging/index.ts';
import { attemptResults, evidenceRuns, type RunRow } from '../runs/index.ts';
import { caseKinds, counterparts, latestVersion } from '../test-sets/index.ts';

interface Subject {
  service: string;
  gate: Gate;
  /** Absent where only the baseline is wanted. */
  specHash?: string;
  baselineHash?: string;
}

export interface ReadRun extends EvidenceRun {
  row: RunRow;
  /** `position` is in the version that was run. */
  attempts: (EvidenceRun['attempts'][number] & { position: number })[];
}

export interface ReadEvidence extends Evidence {
  versionId?: string;
  runs: ReadRun[];
  baselineRuns: ReadRun[];
  judges: JudgeIdentity[];
}

export const NO_EVIDENCE: ReadEvidence = {
  cases: [],
  runs: [],
  baselineRuns: [],
  adoptedJudges: new Set(),
  judges: [],
};

/** Gathers what a gate's rules on one test set are decided from. */
export async function readEvidence(transaction: Transaction, subject: Subject, testSet: string): Promise<ReadEvidence> {
  const { service, gate, specHash, baselineHash } = subject;
  const version = await latestVersion(transaction, testSet);
  if (!version) return NO_EVIDENCE;

  const runsOf = async (hash?: string): Promise<RunRow[]> =>
    hash ? evidenceRuns(transaction, { service, testSet, specHash: hash, environment: gate.environment }) : [];
  const comparesToBaseline = gate.rules.some((rule) => rule.testSet === testSet && rule.kind === 'no-regression');
  const [own, baseline] = [await runsOf(specHash), await runsOf(comparesToBaseline ? baselineHash : undefined)];

  const judges = [...own, ...baseline].flatMap(({ progress }) => progress.judging.identities);
  const { adoptedJudge } = gate;
  const adopted = judges.filter(
    ({ model, promptVersion }) => model === adoptedJudge?.model && promptVersion === adoptedJudge.promptVersion,
  );
  return {
    versionId: version.id,
    cases: await caseKinds(transaction, version.id),
    runs: await readRuns(transaction, own, version.id),
    baselineRuns: await readRuns(transaction, baseline, version.id),
    adoptedJudges: new Set(adopted.map(({ id }) => id)),
    judges,
  };
}

export function evidenceRunOf(run: RunRow, currentVersionId: string): Omit<EvidenceRun, 'attempts'> {
  return {
    id: run.id,
    origin: run.originId,
    repetitions: run.repetitions,
    stopped: run.state !== 'completed',
    unjudged: !run.progress.judging.enabled,
    current: run.versionId === currentVersionId,
  };
}

/** Attempts from an earlier version of the test set are carried over to the cases that are unchanged in this one. */
async function readRuns(transaction: Transaction, runs: RunRow[], versionId: string): Promise<ReadRun[]> {
  const byVersion = new Map<string, Counterparts>();
  const read: ReadRun[] = [];
  for (const row of runs) {
    const counterpartOf = byVersion.get(row.versionId) ?? (await counterparts(transaction, row.versionId, versionId));
    byVersion.set(row.versionId, counterpartOf);
    const attempts: ReadRun['attempts'] = [];
    for (const { position, repetition, answer, judges, metrics } of await attemptResults(transaction, row)) {
      const current = counterpartOf(position);
      if (current?.sameDigest) attempts.push({ case: current.position, position, repetition, answer, judges, metrics });
    }
    read.push({ ...evidenceRunOf(row, versionId), row, attempts });
  }
  return read;
}
