import type { Gate } from '#contracts';
import type { Transaction } from '#database';
import type { Evidence, EvidenceRun } from '#rules';
import type { JudgeIdentity } from '../judging/index.ts';
import { attemptResults, evidenceRuns, type RunRow } from '../runs/index.ts';
import { type CaseFacts, caseFacts, latestVersion } from '../test-sets/index.ts';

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
  cases: CaseFacts[];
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

  const matcher = new CaseMatcher(transaction, version.id, await caseFacts(transaction, version.id));
  const judges = [...own, ...baseline].flatMap(({ progress }) => progress.judging.identities);
  const { adoptedJudge } = gate;
  const adopted = judges.filter(
    ({ model, promptVersion }) => model === adoptedJudge?.model && promptVersion === adoptedJudge.promptVersion,
  );
  return {
    versionId: version.id,
    cases: matcher.cases,
    runs: await matcher.match(own),
    baselineRuns: await matcher.match(baseline),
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

/** Carries attempts from earlier versions of a test set over to the cases that are unchanged in the current one. */
class CaseMatcher {
  private readonly indexesByVersion = new Map<string, (number | undefined)[]>();

  constructor(
    private readonly transaction: Transaction,
    private readonly versionId: string,
    readonly cases: CaseFacts[],
  ) {
    this.indexesByVersion.set(
      versionId,
      cases.map(({ position }) => position),
    );
  }

  async match(runs: RunRow[]): Promise<ReadRun[]> {
    const matched: ReadRun[] = [];
    for (const run of runs) {
      const indexes = await this.indexesOf(run.versionId);
      const attempts = (await attemptResults(this.transaction, run))
        .map(({ position, repetition, answer, judges, metrics }) => ({
          case: indexes[position] ?? -1,
          position,
          repetition,
          answer,
          judges,
          metrics,
        }))
        .filter((attempt) => attempt.case >= 0);
      matched.push({ ...evidenceRunOf(run, this.versionId), row: run, attempts });
    }
    return matched;
  }

  private async indexesOf(versionId: string): Promise<(number | undefined)[]> {
    let indexes = this.indexesByVersion.get(versionId);
    if (!indexes) {
      const current = new Map(this.cases.map(({ id, digest, position }) => [digest + id, position]));
      indexes = (await caseFacts(this.transaction, versionId)).map(({ id, digest }) => current.get(digest + id));
      this.indexesByVersion.set(versionId, indexes);
    }
    return indexes;
  }
}
