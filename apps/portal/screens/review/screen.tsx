import { Alert } from '@digdir/designsystemet-react';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useEffect, useState } from 'react';
import type { ReviewStep, ReviewTurn } from '#contracts';
import { problemOf, request } from '../../shared/api/client.ts';
import { useTenantAddress } from '../../shared/api/hooks.ts';
import { usePageLink, usePathParam } from '../../shared/pages.ts';
import { useText } from '../../shared/text.ts';
import { Action } from '../../shared/ui/action.tsx';
import { Empty, Loading } from '../../shared/ui/loaded.tsx';
import { Page } from '../../shared/ui/page.tsx';
import { ProblemAlert } from '../../shared/ui/problem.tsx';
import { Focused } from './focused.tsx';
import { Labelling } from './labelling.tsx';
import './blind-review.css';

/** It reads nothing of the run but the sample, so no verdict reaches the browser. */
export default function BlindReview(): ReactNode {
  const text = useText();
  const run = usePathParam('run');
  const results = usePageLink()('run', { run, view: 'review' });
  const address = useTenantAddress()('/eval-runs/:run/review/steps', { run });
  const [turn, setTurn] = useState<ReviewTurn>();
  const { mutate, error, isPending } = useMutation({
    mutationFn: (body: ReviewStep) => request<ReviewTurn>(address, { method: 'POST', body }),
    onSuccess: setTurn,
  });
  useEffect(() => mutate({}), [mutate]);
  const mustAskAgain = !turn || problemOf(error)?.code === 'review-moved-on';

  return (
    <Page
      title={text('portalReview.blind.title')}
      lead={text('portalReview.blind.lead')}
      action={
        turn?.answer && (
          <Action variant="secondary" to={results}>
            {text('portalReview.blind.finish')}
          </Action>
        )
      }
    >
      <ProblemAlert error={error} onRetry={mustAskAgain ? () => mutate({}) : undefined} />
      {turn?.answer && !turn.calibrates && <Alert data-color="info">{text('portalReview.blind.picked')}</Alert>}
      {!turn && !error && <Loading />}
      {turn?.answer && (
        <Labelling turn={turn} answer={turn.answer} isSaving={isPending} onLabel={(label) => mutate({ label })} />
      )}
      {turn && !turn.answer && (
        <Focused>
          <Empty
            title={text('portalReview.blind.done')}
            action={<Action to={results}>{text('portalReview.blind.results')}</Action>}
          >
            {turn.labelled > 0
              ? text('portalReview.sampled', { count: turn.labelled })
              : text('portalReview.blind.none')}
          </Empty>
        </Focused>
      )}
    </Page>
  );
}
