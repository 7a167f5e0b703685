import { Injectable } from '@nestjs/common';
import type { Limits } from '#contracts';
import type { Message } from '#i18n';
import { membersOf, rubricsIn } from '#rules';
import { Evaluators, type JudgeSelection, problemsWithJudgeName, whyNoJudge } from '../../judging/index.ts';
import { ModelPolicy, Models } from '../../model-policy/index.ts';
import { Configuration, unknownEnvironment } from '../../setup/index.ts';
import type { Selection } from './selections.ts';

/** Each class has two metrics, and a row and a column in the confusion matrix. */
const MOST_CLASSES = 500;

interface Intent {
  tenant: string;
  selections: Selection[];
  judge: boolean | string;
  /** Those that the tenant may use. */
  judges: string[];
  judging: JudgeSelection;
  environment: string;
  amounts: Partial<Limits>;
}

/** Finds every reason, beside the spec's own, why runs cannot start. */
@Injectable()
export class Preflight {
  constructor(
    private readonly configuration: Configuration,
    private readonly evaluators: Evaluators,
    private readonly policy: ModelPolicy,
    private readonly models: Models,
  ) {}

  problemsWith(intent: Intent): Message[] {
    return [
      ...this.withLimits(intent.amounts),
      ...unknownEnvironment(this.configuration.settings, intent.environment),
      ...(intent.selections.length === 0 ? [{ code: 'runs.refusal.no-test-sets' } as const] : []),
      ...intent.selections.flatMap((selection) => this.withCases(selection)),
      ...this.withJudge(intent),
      ...this.withHostJudges(intent),
    ];
  }

  withLimits(amounts: Partial<Limits>): Message[] {
    const { limits } = this.configuration.settings;
    return (Object.entries(amounts) as [keyof Limits, number][])
      .filter(([limit, amount]) => amount > limits[limit])
      .map(([limit]) => ({ code: 'input.limit', params: { limit, max: limits[limit] } }));
  }

  private withCases({ testSet, positions, unknownIds, needs }: Selection): Message[] {
    if (positions?.length === 0 && unknownIds.length === 0)
      return [{ code: 'runs.refusal.no-failed-cases', params: { testSet } }];
    const problems = needs.evaluators
      .filter((evaluator) => !this.evaluators.has(evaluator))
      .map((evaluator): Message => ({ code: 'runs.refusal.unknown-evaluator', params: { testSet, evaluator } }));
    const { rubrics = [], classes = [] } = needs.ofVersion;
    for (const rubric of rubricsIn(needs.evaluators).filter((name) => !rubrics.some((each) => each.rubric === name)))
      problems.push({ code: 'runs.refusal.unknown-rubric', params: { testSet, rubric } });
    if (classes.length > MOST_CLASSES)
      problems.push({ code: 'runs.refusal.too-many-classes', params: { testSet, max: MOST_CLASSES } });
    const ids = unknownIds.slice(0, 20).join(', ');
    return ids ? [{ code: 'runs.refusal.unknown-cases', params: { testSet, ids } }, ...problems] : problems;
  }

  private withHostJudges({ tenant, judge, judging, selections }: Intent): Message[] {
    const evaluators = judge ? new Set(selections.flatMap(({ needs }) => needs.evaluators)) : [];
    return [...evaluators].flatMap(
      (name) =>
        this.evaluators.objectionTo(name, judging.record) ??
        this.policy.problemsWith(tenant, this.evaluators.modelsOf(name)),
    );
  }

  private withJudge({ judge, judges, judging, selections }: Intent): Message[] {
    const unknown =
      typeof judge === 'string' ? problemsWithJudgeName({ ...this.configuration.settings, judges }, judge) : [];
    if (unknown.length > 0 || !judge) return unknown;
    if (!selections.some(({ needs }) => needs.judge)) return [];
    const next = judging.current();
    if (!next) return whyNoJudge(judging.record);
    return membersOf(next).flatMap((model) =>
      this.models.client.problemsWith(model, this.models.judgeParameters(model)),
    );
  }
}
