import type { ReactNode } from 'react';
import type { OptimisationSummary } from '#contracts';
import { useText } from '../../shared/text.ts';
import { Badge, RunStateBadge } from '../../shared/ui/badges.tsx';
import { Simulated } from '../../shared/ui/simulated.tsx';
import { CONCLUSION_LOOKS } from '../comparison/looks.ts';

export function OptimisationBadge({ state, conclusion, decision, simulated }: OptimisationSummary): ReactNode {
  const text = useText();
  const isBetter = conclusion === 'better';
  return (
    <div className="row">
      {conclusion ? (
        <Badge {...CONCLUSION_LOOKS[isBetter ? 'better' : 'within-uncertainty']}>
          {text(isBetter ? 'portalOptimiser.better' : 'portalOptimiser.not-better')}
        </Badge>
      ) : (
        <RunStateBadge state={state} />
      )}
      {simulated && <Simulated what="model" />}
      {decision && (
        <span className="small">
          {text(`optimiser.${decision.approved ? 'approved' : 'rejected'}`, { actor: decision.actor })}
        </span>
      )}
    </div>
  );
}
