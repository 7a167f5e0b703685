import { type DecisionView, isFinal, type RunSummary } from '#contracts';
import type { MessageCode } from '#i18n';
import { baselineHash, isPublished, type Standing, stoppedRuns } from './standing.ts';

type Remedy = Extract<MessageCode, `gates.remedy.${string}`> | 'gates.warning.certainty';
type StepIn<Code> = Code extends `portalQuality.step.${infer Name}.action` ? Name : never;

export interface Step {
  name: StepIn<MessageCode>;
  /** The run that the step acts on, if any. */
  run?: string;
  testSets?: string[];
}

/** The one thing that brings the draft nearest to being published. */
export function nextStep(standing: Standing): Step {
  const step = stepToPublishing(standing);
  if (step.name === 'edit' && standing.warnings.length > 0) return { name: 'see-check' };
  // Resuming is preferred to a new run, so that finished attempts are not paid for again.
  const stopped = stoppedRuns(standing).find(
    (run) => step.name === 'run' && (step.testSets?.includes(run.testSet) ?? true) && canResume(run),
  );
  return stopped ? { name: 'resume', run: stopped.id } : step;
}

function canResume({ state, stop, textsErasedAt }: RunSummary): boolean {
  return state === 'interrupted' && stop?.code !== 'spec-changed' && !textsErasedAt;
}

function stepToPublishing(standing: Standing): Step {
  const { draft, decision, testSets, trend, recentRuns } = standing;
  if (draft.problems.length > 0 || decision.verdict === 'fail') return { name: 'fix-draft' };
  if (decision.verdict === 'pass') return { name: isPublished(standing) ? 'edit' : 'publish' };
  if (testSets.length === 0) return { name: 'add-test-set' };

  const underWay = recentRuns.find(
    ({ state, wholeTestSet, environment, specHash }) =>
      !isFinal(state) &&
      wholeTestSet &&
      environment === decision.environment &&
      [decision.specHash, baselineHash(standing)].includes(specHash),
  );
  if (underWay) return { name: underWay.trouble.length > 0 ? 'see-trouble' : 'follow', run: underWay.id };

  const steps = [
    stepFor(decision, decision.cannotTell?.[0]?.testSet ?? decision.testSets[0]?.testSet),
    ...decision.rules.map((each) => (each.rule.advisory ? undefined : stepFor(each, each.rule.testSet))),
  ].filter((step) => step !== undefined);
  const [first] = steps;
  if (!first) return { name: trend.at(-1)?.latestRuns.length ? 'set-gate' : 'run' };
  const alike = steps.flatMap((step) => (step.name === first.name ? (step.testSets ?? []) : []));
  return { ...first, testSets: [...new Set(alike)] };
}

const STEPS: Record<Remedy, Step['name']> = {
  'gates.remedy.run': 'run',
  'gates.remedy.confirm': 'run',
  'gates.remedy.run-again': 'run',
  'gates.remedy.find-cause': 'run',
  'gates.remedy.run-baseline': 'run-published',
  'gates.remedy.wait': 'follow',
  'gates.remedy.fill-in': 'fill-in',
  'gates.remedy.judge': 'fill-in',
  'gates.remedy.clarify': 'clarify',
  'gates.remedy.same-judge': 'judge-published',
  'gates.remedy.score-again': 'score-again',
  'gates.remedy.review': 'review',
  'gates.remedy.calibrate': 'review',
  'gates.remedy.more-cases': 'add-cases',
  'gates.remedy.more-shared-cases': 'add-cases',
  'gates.remedy.remove-erased': 'remove-erased',
  'gates.remedy.sharpen-cases': 'sharpen-cases',
  'gates.remedy.accept-cases': 'accept-cases',
  'gates.remedy.run-controls': 'run-controls',
  'gates.remedy.improve': 'fix-draft',
  'gates.remedy.new-draft': 'fix-draft',
  'gates.remedy.withdrawn': 'fix-draft',
  'gates.remedy.change-rule': 'change-gate',
  'gates.warning.certainty': 'change-gate',
};

export function stepFor(
  { remedy, remedyRun }: Pick<DecisionView, 'remedy' | 'remedyRun'>,
  testSet?: string,
): Step | undefined {
  return remedy && { name: STEPS[remedy.code as Remedy], run: remedyRun, testSets: testSet ? [testSet] : [] };
}
