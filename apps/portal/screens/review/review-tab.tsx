import { Checkbox } from '@digdir/designsystemet-react';
import type { ReactNode } from 'react';
import type { RunReview, RunView } from '#contracts';
import { usePages, useRead } from '../../shared/api/hooks.ts';
import { usePageLink } from '../../shared/pages.ts';
import { JudgeLine } from '../../shared/review/judge-line.tsx';
import { TopicField } from '../../shared/review/topic-field.tsx';
import { useUrlState } from '../../shared/state/url-state.ts';
import { useText } from '../../shared/text.ts';
import { Action } from '../../shared/ui/action.tsx';
import { Loaded } from '../../shared/ui/loaded.tsx';
import { Section } from '../../shared/ui/page.tsx';
import { ImportLabels } from './import-labels.tsx';
import { Imports } from './imports.tsx';
import { LabelledList } from './labelled/list.tsx';

export function ReviewTab({ run }: { run: RunView }): ReactNode {
  const rubric = useUrlState().get('rubric');
  return (
    <Loaded query={useRead('/eval-runs/:run/review', { run: run.id, rubric }, { keepPrevious: true })}>
      {(review) => (
        <div className="stack loose">
          <TopicField rubrics={run.rubrics} />
          <ReviewSummary run={run} review={review} />
          {(review.sampled > 0 || review.imports.length > 0) && <Labels run={run.id} />}
          {review.imports.length > 0 && <Imports run={run.id} imports={review.imports} />}
        </div>
      )}
    </Loaded>
  );
}

function ReviewSummary({ run, review: { sampled, judges } }: { run: RunView; review: RunReview }): ReactNode {
  const text = useText();
  const link = usePageLink();
  const rubric = useUrlState().get('rubric');
  const unavailable = run.state !== 'completed' && text('portalReview.not-completed');
  return (
    <Section
      panel
      title={text('portalReview.tab.title')}
      lead={sampled > 0 ? text('portalReview.sampled', { count: sampled }) : text('portalReview.tab.lead')}
    >
      {judges.map((judge) => (
        <JudgeLine key={judge.id} judge={judge} />
      ))}
      <div className="row top">
        <Action needs="review" unavailable={unavailable} to={link('review', { run: run.id, rubric })}>
          {text(sampled > 0 ? 'portalReview.tab.go-on' : 'portalReview.tab.begin')}
        </Action>
        {!unavailable && <ImportLabels run={run.id} />}
      </div>
    </Section>
  );
}

function Labels({ run }: { run: string }): ReactNode {
  const text = useText();
  const url = useUrlState();
  const showsAll = url.get('labels') === 'all';
  const list = usePages('/eval-runs/:run/labels', {
    run,
    rubric: url.get('rubric'),
    only: showsAll ? undefined : 'disagreements',
    limit: 25,
  });
  return (
    <Section
      title={text(showsAll ? 'portalReview.tab.all' : 'portalReview.disagreements')}
      action={
        <Checkbox
          label={text('portalReview.tab.show-all')}
          checked={showsAll}
          onChange={() => url.set({ labels: showsAll ? undefined : 'all' })}
        />
      }
    >
      <LabelledList list={list} />
    </Section>
  );
}
