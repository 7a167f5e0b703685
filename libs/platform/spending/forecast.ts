import type { InTenant } from '#database';
import { type ExpectedCalls, expectedAnswers, expectedVerdicts, meanCall, type Measured } from '#rules';
import { firstJudges, type PlannedRun, totalUsage, workLeft } from '../runs/index.ts';
import { type Basis, type EndedRun, mostAlike, readBasis } from './basis.ts';
import { Workloads } from './workloads.ts';

/** What one run is expected to take. */
export interface Forecast {
  attempts: number;
  /** Attempts for which the service is called. */
  asked: number;
  answers: ExpectedCalls[];
  judges: ExpectedCalls[];
  /** Summed over the attempts. */
  busyMs?: number;
  basis?: string;
  rough: boolean;
}

/** Works out the runs of one estimate, in short transactions. `ended` are the earlier runs of their service. */
export class Forecaster {
  private readonly workloads: Workloads;
  private readonly bases = new Map<string, Basis>();
  private readonly left = new Map<PlannedRun, Awaited<ReturnType<typeof workLeft>>>();

  constructor(
    private readonly inTenant: InTenant,
    private readonly ended: EndedRun[],
  ) {
    this.workloads = new Workloads(inTenant);
  }

  /** `controlCalls` are those that its judges get for the gate's controls. */
  async forecast(run: PlannedRun, controlCalls = 0): Promise<Forecast> {
    const { attempts, answers } = this.left.get(run) ?? (await this.inTenant((each) => workLeft(each, run)));
    this.left.set(run, { attempts, answers });
    const work = await this.workloads.of(run);
    const basis = await this.basisFor(run);
    const measured = basis && (await this.measure(basis, run));
    const [steps, judgedSteps] = [answers * work.cases.steps, attempts * work.cases.judgedSteps];
    const judges = firstJudges(run);
    const isJudged = judges.length > 0;
    const isAnswered = work.models.length > 0 && steps > 0;
    return {
      attempts,
      asked: answers,
      answers: expectedAnswers(work, steps, measured),
      judges: judges.map((judge) =>
        expectedVerdicts(work, judge, judgedSteps + controlCalls / judges.length, measured),
      ),
      busyMs:
        measured &&
        (steps / measured.cases.steps) * (basis.run.results?.meanAnswerMs ?? 0) +
          (isJudged ? (judgedSteps / (measured.cases.judgedSteps || 1)) * basis.scoringMs : 0),
      basis: basis?.run.id,
      rough: (isAnswered && !meanCall(measured?.answers ?? [])) || (isJudged && !meanCall(measured?.judges ?? [])),
    };
  }

  private async basisFor(run: PlannedRun): Promise<Basis | undefined> {
    const id = mostAlike(this.ended, run)?.id;
    if (id && !this.bases.has(id)) this.bases.set(id, await this.inTenant((each) => readBasis(each, id)));
    return this.bases.get(id ?? '');
  }

  private async measure({ run, answered }: Basis, planned: PlannedRun): Promise<Measured> {
    const work = await this.workloads.of(run);
    const isSame = run.specHash === planned.specHash && run.testSet === planned.testSet;
    return { ...work, ...totalUsage(run), isSame, steps: answered * work.cases.steps };
  }
}

/** The run as it would be if it built on no other. */
export function asFresh(run: PlannedRun): PlannedRun {
  return { ...run, derivedFrom: null, plan: { ...run.plan, carried: undefined } };
}
