import { isFinal, type RuleDecisionView } from '#contracts';
import { isPublished, type Standing } from './standing.ts';

export type Step =
  | { name: 'add-test-set' | 'set-gate' | 'change-gate' | 'fix-draft' | 'edit' | 'publish' }
  | { name: 'run' | 'run-published'; testSets: string[] }
  | { name: 'follow' | 'fill-in' | 'resume' | 'judge-published'; run: string }
  | { name: 'add-cases'; testSet: string };

/** The one thing that brings the draft nearest to being published. */
export function nextStep(standing: Standing): Step {
  const { draft, decision, testSets, trend, recentRuns } = standing;
  if (draft.problems.length > 0 || decision.verdict === 'fail') return { name: 'fix-draft' };
  if (decision.verdict === 'pass') return { name: isPublished(standing) ? 'edit' : 'publish' };
  if (testSets.length === 0) return { name: 'add-test-set' };

  const underWay = recentRuns.find(
    ({ state, wholeTestSet, environment, specHash }) =>
      !isFinal(state) &&
      wholeTestSet &&
      environment === decision.environment &&
      [decision.specHash, standing.published?.specHash].includes(specHash),
  );
  if (underWay) return { name: 'follow', run: underWay.id };

  const steps = decision.rules.flatMap((each) => (each.rule.advisory ? [] : (stepFor(each, standing) ?? [])));
  const [first] = steps;
  if (!first) return trend.at(-1)?.latestRuns.length ? { name: 'set-gate' } : { name: 'run', testSets: [] };
  if (!('testSets' in first)) return first;
  const alike = steps.flatMap((step) => (step.name === first.name ? step.testSets : []));
  return { name: first.name, testSets: [...new Set(alike)] };
}

/** What the portal can do about a rule's remedy. */
export function stepFor(decided: RuleDecisionView, { recentRuns }: Standing): Step | undefined {
  const { rule, remedy, runs, baselineRuns, stoppedRuns } = decided;
  const onRun = (name: 'fill-in' | 'resume', ids: string[]): Step | undefined => {
    const continued = new Set(recentRuns.map(({ derived }) => derived?.from));
    const lacking = recentRuns.find(
      ({ id, counts }) => ids.includes(id) && !continued.has(id) && counts.passed + counts.failed < counts.total,
    );
    const run = lacking?.id ?? ids.at(-1);
    return run ? { name, run } : undefined;
  };
  switch (remedy?.code) {
    case undefined:
      return undefined;
    case 'gates.remedy.run':
      return { name: 'run', testSets: [rule.testSet] };
    case 'gates.remedy.run-baseline':
      return { name: 'run-published', testSets: [rule.testSet] };
    case 'gates.remedy.same-judge': {
      const run = baselineRuns.at(-1);
      return run ? { name: 'judge-published', run } : undefined;
    }
    case 'gates.remedy.fill-in':
      return onRun('fill-in', [...baselineRuns, ...runs]);
    case 'gates.remedy.resume':
      return onRun('resume', stoppedRuns);
    case 'gates.remedy.more-cases':
      return { name: 'add-cases', testSet: rule.testSet };
    case 'gates.remedy.improve':
      return { name: 'fix-draft' };
    default:
      return { name: 'change-gate' };
  }
}
