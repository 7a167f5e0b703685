import type { ReactNode } from 'react';
import { useLocation } from 'react-router';
import type { Permission } from '#contracts';
import { usePageLink } from '../../shared/pages.ts';
import { useUrlState } from '../../shared/state/url-state.ts';
import { useText } from '../../shared/text.ts';
import { Action } from '../../shared/ui/action.tsx';
import { AcceptCases } from './decision/accept-cases.tsx';
import { RunControls } from './decision/run-controls.tsx';
import type { Step } from './next-step.ts';
import { baselineHash, type Standing, useTabLink } from './standing.ts';

interface Props {
  step: Step;
  standing: Standing;
  variant?: 'primary' | 'secondary';
}

/** Nothing where the step leads to the tab that is open. */
export function StepAction({ step, standing, variant }: Props): ReactNode {
  const text = useText();
  const { pathname } = useLocation();
  const [to, needs] = useTarget(step, standing);
  if (step.name === 'accept-cases')
    return <AcceptCases {...standing} testSet={step.testSets?.[0] ?? ''} variant={variant} />;
  if (step.name === 'run-controls') return <RunControls {...standing} variant={variant} />;
  if (to === pathname) return null;
  return (
    <Action to={to} needs={needs} variant={variant}>
      {text(`portalQuality.step.${step.name}.action`)}
    </Action>
  );
}

function useTarget(
  step: Step,
  { service, decision, trend, published, recentRuns, warnings }: Standing,
): [to: string, Permission?] {
  const link = usePageLink();
  const tab = useTabLink();
  const url = useUrlState();
  const start = { service, environment: decision.environment };
  const { run = '', testSets: [testSet = ''] = [] } = step;
  switch (step.name) {
    case 'add-test-set':
      return [tab('test-sets'), 'manage'];
    case 'set-gate':
    case 'change-gate':
      return [tab('gate'), 'manage-gates'];
    case 'fix-draft':
    case 'edit':
      return [tab('draft'), 'manage'];
    case 'publish':
      return [url.linkWith({ publish: decision.specHash }), 'publish'];
    case 'add-cases':
      return [url.linkWith({ testSet }), 'manage'];
    case 'remove-erased':
    case 'sharpen-cases':
      return [link('testSet', { testSet }), 'manage'];
    case 'see-check':
      return [link('matrix', { matrix: warnings[0]?.matrix ?? '' })];
    case 'review':
      return [link('review', { run }), 'review'];
    case 'run':
      return [link('start', { ...start, set: step.testSets }), 'run'];
    case 'run-published': {
      // The two sides are compared only where the same judge graded both.
      const judge = recentRuns.find(({ specHash, judges }) => specHash === decision.specHash && judges[0])?.judges[0];
      return [
        link('start', {
          ...start,
          set: step.testSets,
          specHash: baselineHash({ trend, decision, published }),
          judge: judge?.model,
        }),
        'run',
      ];
    }
    default:
      return [link('run', { run })];
  }
}
