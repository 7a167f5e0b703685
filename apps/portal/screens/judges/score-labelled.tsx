import { Alert } from '@digdir/designsystemet-react';
import type { ReactNode } from 'react';
import { useWrite } from '../../shared/api/hooks.ts';
import { usePageLink } from '../../shared/pages.ts';
import { useText } from '../../shared/text.ts';
import { Action } from '../../shared/ui/action.tsx';
import { ProblemAlert, Reasons } from '../../shared/ui/problem.tsx';
import { TextLink } from '../../shared/ui/text-link.tsx';

/** Labels outlive a judge, so a new one can be tried on them without anyone labelling again. */
export function ScoreLabelled({ model, waiting }: { model: string; waiting: number }): ReactNode {
  const text = useText();
  const link = usePageLink();
  const start = useWrite('POST /calibration-runs', {});
  if (waiting === 0) return null;
  const { runs = [], passedOver = [] } = start.data ?? {};
  return (
    <div className="stack tight">
      <div className="row" data-size="sm">
        <Action
          needs="manage-gates"
          variant="secondary"
          loading={start.isPending}
          onClick={() => start.mutate({ judge: model })}
        >
          {text('portalReview.judges.score', { count: waiting })}
        </Action>
        <output className="subtle">
          {!start.data && text('portalReview.judges.score-hint')}
          {runs.length > 0 && (
            <TextLink to={link('evaluations')}>{text('review.started', { count: runs.length })}</TextLink>
          )}
          {start.data && runs.length + passedOver.length === 0 && text('review.nothing-to-score')}
        </output>
      </div>
      {passedOver.map(({ run, service, reasons }) => (
        <Alert key={run} data-color="warning">
          {text('review.passed-over', { service })}
          <Reasons reasons={reasons} />
        </Alert>
      ))}
      <ProblemAlert error={start.error} />
    </div>
  );
}
