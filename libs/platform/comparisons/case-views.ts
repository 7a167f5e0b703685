import type { Case, CaseComparison } from '#contracts';
import type { Transaction } from '#database';
import type { CasePair } from '#rules';
import { type Caller, reasonFor } from '../access/index.ts';
import type { RunRow } from '../runs/index.ts';
import { PAGE_BYTES, whileRead } from '../setup/index.ts';
import { auditCasesShown, casesAt, factsAt, hiddenId, shownTo } from '../test-sets/index.ts';

export type Shown = Pick<CaseComparison, 'case' | 'split' | 'input' | 'erased'>;

type Texts = Map<number, Case | undefined>;
type Side = 'baseline' | 'candidate';

/** Of the first pairs, as far as the budget of bytes goes. A case is shown as the candidate has it, unless it was removed. */
export async function caseViews(
  transaction: Transaction,
  caller: Caller,
  runs: Record<Side, RunRow>,
  pairs: CasePair[],
): Promise<CaseComparison[]> {
  let page = pairs;
  const positionsOn = (side: Side): number[] => page.flatMap((pair) => (sideOf(pair) === side ? positionOf(pair) : []));
  const read = async (side: Side): Promise<Texts> => {
    const positions = positionsOn(side);
    if (positions.length === 0) return new Map();
    const texts = await casesAt(transaction, runs[side].versionId, positions, shownTo(caller), PAGE_BYTES);
    page = whileRead(page, (pair) => sideOf(pair) !== side || texts.has(positionOf(pair)));
    return texts;
  };
  const [removed, current] = [await read('baseline'), await read('candidate')];
  const shownOn = {
    baseline: await shownAt(transaction, caller, runs.baseline, positionsOn('baseline'), removed),
    candidate: await shownAt(transaction, caller, runs.candidate, positionsOn('candidate'), current),
  };
  return page.map((pair) => {
    const { finding } = pair;
    const shown = shownOn[sideOf(pair)].get(positionOf(pair)) as Shown;
    const differences = finding.differences.map((code) => ({
      ...reasonFor(caller, { code: `comparisons.difference.${code}` }),
      code,
    }));
    return { ...shown, change: finding.change, baseline: finding.baseline, candidate: finding.candidate, differences };
  });
}

function sideOf({ candidate }: CasePair): Side {
  return candidate === undefined ? 'baseline' : 'candidate';
}

function positionOf({ baseline = 0, candidate = baseline }: CasePair): number {
  return candidate;
}

/** By position, with the input of those that the caller may see. */
export async function shownAt(
  transaction: Transaction,
  caller: Caller,
  { id: run, service, testSet, versionId }: RunRow,
  positions: number[],
  texts: Texts,
): Promise<Map<number, Shown>> {
  if (positions.length === 0) return new Map();
  const given = positions.filter((position) => texts.get(position));
  await auditCasesShown(transaction, caller, versionId, given, { service, testSet, run });
  const cases = await factsAt(transaction, versionId, positions);
  return new Map(
    cases.map((facts) => {
      const { position, id, split, erased } = facts;
      const steps = texts.get(position)?.steps;
      const input = steps?.findLast((step) => step.input)?.input;
      return [position, { case: steps ? id : hiddenId(facts), split, input, ...(erased && { erased }) }];
    }),
  );
}
