import type { ReactNode } from 'react';
import type { RunSummary } from '#contracts';
import { useRead } from '../../shared/api/hooks.ts';
import { useText } from '../../shared/text.ts';
import { IntervalBar } from '../../shared/ui/interval.tsx';

/** Nothing until people have labelled some of the run's random sample. */
export function CorrectedRate({ run }: { run: RunSummary }): ReactNode {
  const text = useText();
  const rate = useRead('/eval-runs/:run/review', { run: run.id }, { enabled: run.state === 'completed' }).data
    ?.correctedPassRate;
  if (!rate) return null;
  return (
    <div className="stack tight">
      <p className="row subtle small run-caption">{text('portalReview.corrected.title')}</p>
      <IntervalBar interval={rate} />
      <p className="subtle small">
        {text('portalReview.corrected.labels', { count: rate.labels })}{' '}
        {rate.openOnly && text('portalReview.corrected.open-only')}
      </p>
    </div>
  );
}
