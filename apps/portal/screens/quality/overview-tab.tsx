import { Alert } from '@digdir/designsystemet-react';
import type { ReactNode } from 'react';
import { useMay } from '../../shared/session.ts';
import { useUrlState } from '../../shared/state/url-state.ts';
import { useText } from '../../shared/text.ts';
import { Action } from '../../shared/ui/action.tsx';
import { IntervalHelp } from '../../shared/ui/interval.tsx';
import { ModelWarnings } from '../../shared/ui/model-warnings.tsx';
import { Section } from '../../shared/ui/page.tsx';
import { Reasons } from '../../shared/ui/problem.tsx';

import { Decision, DecisionDetails } from './decision/decision.tsx';
import { HowTheGateDecides } from './decision/whole-gate.tsx';
import { stepFor } from './next-step.ts';
import { isPublished, type Standing } from './standing.ts';
import { StepAction } from './step-action.tsx';
import { StoppedRuns } from './stopped-runs.tsx';
import { Trend } from './trend/trend.tsx';
import { OpenAlarms } from './watch/alarms.tsx';
import { InUse } from './watch/in-use.tsx';

export function OverviewTab(standing: Standing): ReactNode {
  const text = useText();
  const url = useUrlState();
  const may = useMay();
  const { draft, decision, trend, testSets } = standing;
  const canRun = draft.problems.length === 0;
  const offersException = canRun && testSets.length > 0 && decision.verdict !== 'pass' && !isPublished(standing);
  const reason = decision.rules.length > 0 ? canRun && decision.reason.message : text('portalQuality.decision.no-gate');
  return (
    <>
      <OpenAlarms service={standing.service} />
      <ModelWarnings warnings={standing.warnings} />
      <StoppedRuns {...standing} />
      <Section title={text('portalQuality.decision.title')} lead={reason}>
        {!canRun && (
          <Alert data-color="danger">
            <p>{text('portalQuality.decision.cannot-run')}</p>
            <Reasons reasons={draft.problems} />
          </Alert>
        )}
        <Decision
          decision={decision}
          actionFor={(rule) => {
            const step = canRun && stepFor(rule, rule.rule.testSet);
            return step && <StepAction step={step} standing={standing} variant="secondary" />;
          }}
        />
        {offersException && (
          <Action
            variant="secondary"
            data-color="neutral"
            data-size="sm"
            needs={may('publish') ? 'override-gates' : 'publish'}
            to={url.linkWith({ publish: decision.specHash })}
          >
            {text('portalQuality.publish.exception')}
          </Action>
        )}
      </Section>
      <InUse {...standing} />
      <Trend {...standing} />
      <div className="stack tight quality-small-print">
        {trend.some(({ latestRuns }) => latestRuns.length > 0) && <IntervalHelp />}
        {decision.rules.length > 0 && <HowTheGateDecides />}
        <DecisionDetails decision={decision} />
      </div>
    </>
  );
}
