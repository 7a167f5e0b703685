import { Alert } from '@digdir/designsystemet-react';
import type { ReactNode } from 'react';
import type { ReviewTurn } from '#contracts';
import { usePageLink, usePathParam } from '../../shared/pages.ts';
import { useMay } from '../../shared/session.ts';
import { useUrlState } from '../../shared/state/url-state.ts';
import { useText } from '../../shared/text.ts';
import { Action } from '../../shared/ui/action.tsx';
import { Empty, Loading } from '../../shared/ui/loaded.tsx';
import { Page } from '../../shared/ui/page.tsx';
import { ProblemAlert } from '../../shared/ui/problem.tsx';
import { Focused } from './focused.tsx';
import { Labelling } from './labelling.tsx';
import { useTurn } from './use-turn.ts';
import './blind-review.css';

/** It reads nothing of the run but the sample, so no verdict reaches the browser. */
export default function BlindReview(): ReactNode {
  const text = useText();
  const may = useMay();
  const link = usePageLink();
  const run = usePathParam('run');
  const rubric = useUrlState().get('rubric');
  const { turn, step, error, isPending } = useTurn(run, rubric);
  const results = may('view') && Boolean(turn?.labelled) && (
    <Action variant="tertiary" to={link('run', { run, view: 'review', rubric })}>
      {text('portalReview.blind.results')}
    </Action>
  );

  return (
    <Page
      title={text('portalReview.blind.title')}
      lead={text('portalReview.blind.lead')}
      parent={{ to: link('reviews'), label: text('portal.nav.reviews') }}
      action={
        turn?.answer && (
          <>
            <Action variant="secondary" to={link('reviews')}>
              {text('portalReview.blind.finish')}
            </Action>
            {results}
          </>
        )
      }
    >
      <ProblemAlert error={error} onRetry={turn ? undefined : () => step({})} />
      {turn?.wasLate && (
        <Alert data-color="info" role="alert">
          {text('portalReview.blind.late')}
        </Alert>
      )}
      {turn?.answer && !turn.calibrates && <Alert data-color="info">{text('portalReview.blind.picked')}</Alert>}
      {!turn && !error && <Loading />}
      {turn?.answer && (
        <Labelling turn={turn} answer={turn.answer} isSaving={isPending} onLabel={(label) => step({ label })} />
      )}
      {turn && !turn.answer && <Done turn={turn} results={results} />}
    </Page>
  );
}

function Done({ turn: { labelled, labelledByYou }, results }: { turn: ReviewTurn; results: ReactNode }): ReactNode {
  const text = useText();
  const link = usePageLink();
  return (
    <Focused>
      <Empty
        title={text('portalReview.blind.done')}
        action={
          <div className="row top">
            <Action to={link('reviews')}>{text('portalReview.blind.what-else')}</Action>
            {results}
          </div>
        }
      >
        {labelledByYou > 0
          ? text('portalReview.blind.yours', { count: labelledByYou })
          : text(labelled > 0 ? 'portalReview.blind.by-others' : 'portalReview.blind.none')}
      </Empty>
    </Focused>
  );
}
