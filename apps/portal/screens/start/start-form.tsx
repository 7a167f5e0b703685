import { Alert } from '@digdir/designsystemet-react';
import { PlayIcon } from '@navikt/aksel-icons';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import type {
  Catalogue,
  DraftView,
  EvaluationView,
  GateView,
  JudgeChoices,
  ServiceTestSets,
  TestSetVersionView,
} from '#contracts';
import { useWrite } from '../../shared/api/hooks.ts';
import { usePageLink } from '../../shared/pages.ts';
import { maxCostIn } from '../../shared/spending/amounts.ts';
import { EstimateAndCap } from '../../shared/spending/estimate.tsx';
import { useUrlState } from '../../shared/state/url-state.ts';
import { useText } from '../../shared/text.ts';
import { Action } from '../../shared/ui/action.tsx';
import { EnvironmentField } from '../../shared/ui/environment-field.tsx';
import { Form } from '../../shared/ui/form.tsx';
import { Empty } from '../../shared/ui/loaded.tsx';
import { ProblemAlert } from '../../shared/ui/problem.tsx';
import { CasePicker } from './case-picker.tsx';
import { JudgeChoice, useJudging } from './judge-choice.tsx';
import { OnlyChanged, useOnlyChanged } from './only-changed.tsx';
import { PaceFields, usePace } from './pace.tsx';
import { countOf, requestOf, useSelection } from './selection.ts';
import { TestSetChoices } from './test-set-choices.tsx';

interface Props {
  service: string;
  specHash?: string;
  draft: DraftView;
  catalogue: Catalogue;
  gate: GateView;
  judges: JudgeChoices;
  linked: ServiceTestSets;
  all: TestSetVersionView[];
}

export function StartForm({ service, specHash, draft, catalogue, gate, judges, linked, all }: Props): ReactNode {
  const text = useText();
  const url = useUrlState();
  const link = usePageLink();
  const navigate = useNavigate();
  const start = useWrite('POST /services/:service/evaluations', { service });
  const judging = useJudging(judges, gate);
  const pace = usePace(catalogue.limits);
  const { sets, choose } = useSelection(all, [...linked.items, ...gate.rules.map(({ testSet }) => testSet)]);
  const environment = url.get('environment') ?? gate.environment;
  const chosen = sets.filter((set) => countOf(set) > 0);
  const { isOffered, onlyChanged } = useOnlyChanged(
    { service, specHash: specHash ?? draft.specHash },
    environment,
    chosen,
  );
  if (sets.length === 0) return <NoTestSets service={service} />;

  const count = chosen.reduce((sum, set) => sum + countOf(set), 0) * (pace.repetitions ?? 1);
  const opened = sets.find(({ testSet }) => testSet === url.get('choose'));
  const testSets = chosen.map(requestOf);
  const cap = url.get('maxCost') ?? '';
  const body = { ...pace, specHash, testSets, judge: judging.judge, environment, onlyChanged, maxCost: maxCostIn(cap) };

  const open = ({ id, runs: [first, second] }: EvaluationView): void =>
    void navigate(first && !second ? link('run', { run: first.id }) : link('evaluation', { evaluation: id }));
  return (
    <div className="panel">
      <Form onSubmit={() => start.mutate(body, { onSuccess: open })}>
        <TestSetChoices sets={sets} choose={choose} />
        {isOffered && count > 0 && <OnlyChanged service={service} body={body} />}
        <JudgeChoice {...judging} />
        {catalogue.environments.some((name) => name !== environment) && (
          <EnvironmentField
            description={text('portalQuality.start.environment-hint', { environment: gate.environment })}
            choices={catalogue.environments}
            value={environment}
            onChange={(next) => url.set({ environment: next }, { replace: true })}
          />
        )}
        {environment !== gate.environment && (
          <Alert data-color="info">{text('portalQuality.start.other-environment')}</Alert>
        )}
        <PaceFields limits={catalogue.limits} />
        {count > 0 && (
          <EstimateAndCap
            start={{ service, body }}
            cap={cap}
            onCap={(maxCost) => url.set({ maxCost }, { replace: true })}
          />
        )}
        <ProblemAlert error={start.error} />
        <div className="row">
          <Action
            type="submit"
            needs="run"
            unavailable={count === 0 && text('portalQuality.start.nothing')}
            loading={start.isPending || start.isSuccess}
          >
            <PlayIcon aria-hidden />
            {text('portalQuality.start.submit')}
          </Action>
          <output className="subtle figures">
            {count > 0 && !onlyChanged && text('portalQuality.start.total', { count })}
          </output>
        </div>
      </Form>
      {opened && <CasePicker set={opened} onChange={(next) => choose((set) => (set === opened ? next : set.choice))} />}
    </div>
  );
}

function NoTestSets({ service }: { service: string }): ReactNode {
  const text = useText();
  const to = `${usePageLink()('quality', { service })}/test-sets`;
  return (
    <Empty
      title={text('portalQuality.sets.none')}
      action={<Action to={to}>{text('portalQuality.step.add-test-set.action')}</Action>}
    >
      {text('portalQuality.sets.none-text')}
    </Empty>
  );
}
