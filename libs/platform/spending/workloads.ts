import type { JsonObject } from '#contracts';
import type { InTenant } from '#database';
import { type CaseShape, caseShapeOf, type SpecShape, specShapeOf, type Workload } from '#rules';
import { rubricsAt } from '../rubrics/index.ts';
import type { RunRow } from '../runs/index.ts';
import { SPECS } from '../services/index.ts';
import { PART_BYTES } from '../setup/index.ts';
import { casesAt } from '../test-sets/index.ts';

const SAMPLED_CASES = 200;
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

type Run = Pick<RunRow, 'service' | 'specHash' | 'versionId' | 'positions' | 'plan'>;

/** What runs send, for one estimate. Its runs share specs and cases, so each is read once. */
export class Workloads {
  private readonly specs = new Map<string, SpecShape>();
  private readonly samples = new Map<string, CaseShape>();

  constructor(private readonly inTenant: InTenant) {}

  async of(run: Run): Promise<Workload> {
    return { models: run.plan.declaredModels, spec: await this.spec(run), cases: await this.cases(run) };
  }

  private spec({ service, specHash }: Run): Promise<SpecShape> {
    const statement = `SELECT hashed FROM ${SPECS} WHERE (service, hash) = ($1, $2)`;
    return remembered(this.specs, specHash, async () =>
      specShapeOf(await this.inTenant((transaction) => transaction.value<JsonObject>(statement, [service, specHash]))),
    );
  }

  private cases({ versionId, positions, plan }: Run): Promise<CaseShape> {
    const sample = spreadOver(positions?.length ?? plan.testSetCases).map((index) => positions?.[index] ?? index);
    return remembered(this.samples, `${versionId} ${plan.language} ${sample.join()}`, async () => {
      const found = await this.inTenant((transaction) => casesAt(transaction, versionId, sample, 'true', PART_BYTES));
      return caseShapeOf(
        [...found.values()].flatMap((testCase) => testCase ?? []),
        plan.language,
        await this.inTenant((transaction) => rubricsAt(transaction, plan.rubrics)),
      );
    });
  }
}

/**
 * One place from each stretch of the cases, in an order where any first few are spread out too, since the bytes may end
 * the read. A fixed stride would see only one kind of case in a set that takes turns.
 */
function spreadOver(cases: number): number[] {
  const length = Math.min(cases, SAMPLED_CASES);
  const edge = (stretch: number): number => Math.floor((stretch * cases) / length);
  const turn = (stretch: number): number => (stretch * GOLDEN_RATIO) % 1;
  const within = (stretch: number): number => (stretch * Math.SQRT2) % 1;
  return Array.from({ length }, (_, stretch) => stretch)
    .sort((a, b) => turn(a) - turn(b))
    .map((stretch) => edge(stretch) + Math.floor(within(stretch) * (edge(stretch + 1) - edge(stretch))));
}

async function remembered<Value>(known: Map<string, Value>, key: string, read: () => Promise<Value>): Promise<Value> {
  const value = known.get(key) ?? (await read());
  known.set(key, value);
  return value;
}
