import type { ControlRecord, Objection } from '#contracts';
import type { Transaction } from '#database';
import type { Control, Measurer } from '#rules';
import { ControlCases } from './control-cases.ts';
import { type ControlJudge, controlJudges } from './control-judging.ts';
import { newestRun, type ReadEvidence } from './evidence-reader.ts';

/** A test set's controls, and the judges that a pass on it would rest on. */
export interface Trial {
  testSet: string;
  cases: ControlCases;
  judges: ControlJudge[];
}

/** `rules` are the blocking ones on the test set that apply. */
export async function trialOf(transaction: Transaction, evidence: ReadEvidence, rules: Measurer[]): Promise<Trial> {
  const ids = new Set(rules.flatMap(({ judges }) => judges));
  const behind = evidence.judges.filter(({ id, host }) => ids.has(id) && !host);
  return {
    testSet: evidence.version.testSet,
    cases: await ControlCases.read(transaction, evidence, rules),
    judges: controlJudges(behind.length > 0 ? behind : (newestRun(evidence)?.row.progress.judging.identities ?? [])),
  };
}

/** A gate that an unrelated answer would pass, passes nothing. One rule that stops it is enough. */
export async function applyControls(
  transaction: Transaction,
  trials: Trial[],
): Promise<{ controls: ControlRecord[]; objection?: Objection }> {
  const results: (Trial & { byJudge: (Control[] | undefined)[] })[] = [];
  for (const trial of trials) {
    const byJudge: (Control[] | undefined)[] = [];
    for (const { id } of trial.judges) byJudge.push(await trial.cases.judgedBy(transaction, id));
    results.push({ ...trial, byJudge });
  }
  const recordsOf = (isPassed: (control: Control, cases: ControlCases) => boolean | undefined): ControlRecord[] =>
    results.map(({ testSet, cases, byJudge }) => {
      const passed = [...cases.cases, ...byJudge.flatMap((judged) => judged ?? [])].filter((each) =>
        isPassed(each, cases),
      );
      const positions = new Set(passed.map(({ position }) => position));
      return { testSet, cases: cases.cases.length, passed: [...positions].sort((a, b) => a - b) };
    });

  const byReference = recordsOf(({ passesReference }) => passesReference);
  if (byReference.some(({ passed }) => passed.length > 0))
    return { controls: byReference, objection: objection('judge-passes-nonsense', 'sharpen-cases') };
  const controls = recordsOf((control, cases) => cases.letsThrough(control));
  if (results.some(({ byJudge }) => byJudge.includes(undefined)))
    return { controls: [], objection: objection('no-controls', 'run-controls') };
  const isStopped = results.some(({ cases, byJudge }) => byJudge.every((judged = []) => cases.areStopped(judged)));
  return { controls, objection: isStopped ? undefined : objection('passes-nonsense', 'sharpen-cases') };
}

function objection(
  reason: 'judge-passes-nonsense' | 'no-controls' | 'passes-nonsense',
  remedy: 'sharpen-cases' | 'run-controls',
): Objection {
  return {
    verdict: 'inconclusive',
    reason: { code: `gates.decision.${reason}` },
    remedy: { code: `gates.remedy.${remedy}` },
  };
}
