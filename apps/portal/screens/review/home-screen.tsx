import { Heading } from '@digdir/designsystemet-react';
import { type ReactNode, useId } from 'react';
import { MOST_COUNTED_ANSWERS, type WaitingReview } from '#contracts';
import { formatTime } from '#i18n';
import { usePages } from '../../shared/api/hooks.ts';
import { usePageLink } from '../../shared/pages.ts';
import { useLanguage, useText } from '../../shared/text.ts';
import { Action } from '../../shared/ui/action.tsx';
import { Empty } from '../../shared/ui/loaded.tsx';
import { Page } from '../../shared/ui/page.tsx';
import { Paged } from '../../shared/ui/paged.tsx';
import '../../shared/review/review.css';

/** A reviewer's home. It needs no permission but `review`, and shows no result. */
export default function Reviews(): ReactNode {
  const text = useText();
  const list = usePages('/reviews', { limit: 25 });
  const empty = (
    <Empty
      title={text('portalReview.home.none')}
      action={
        <Action variant="secondary" loading={list.isFetching} onClick={() => void list.refetch()}>
          {text('portalReview.home.look-again')}
        </Action>
      }
    >
      {text('portalReview.home.none-hint')}
    </Empty>
  );
  return (
    <Page title={text('portalReview.home.title')} lead={text('portalReview.home.lead')}>
      <Paged query={list} empty={empty}>
        {(reviews) => (
          <ul className="plain-list panel review-rows">
            {reviews.map((review) => (
              <Waiting key={`${review.run} ${review.rubric}`} review={review} />
            ))}
          </ul>
        )}
      </Paged>
    </Page>
  );
}

function Waiting({ review }: { review: WaitingReview }): ReactNode {
  const text = useText();
  const language = useLanguage();
  const link = usePageLink();
  const titleId = useId();
  const { run, rubric, titles, createdAt, labelledByYou, left } = review;
  return (
    <li className="review-row" aria-labelledby={titleId}>
      <div className="stack tight">
        <Heading id={titleId} level={2} data-size="2xs">
          {titles.service}
          {rubric && ` · ${text('scores.rubric.name', { name: rubric })}`}
        </Heading>
        <p>
          {text(left < MOST_COUNTED_ANSWERS ? 'portalReview.home.left' : 'portalReview.home.many-left', {
            count: left,
          })}{' '}
          {labelledByYou > 0 && text('portalReview.blind.yours', { count: labelledByYou })}
        </p>
        <p className="subtle small">
          {text('portalReview.home.from', { testSet: titles.testSet, time: formatTime(language, createdAt) })}
        </p>
      </div>
      <Action variant="secondary" to={link('review', { run, rubric })}>
        {text(labelledByYou > 0 ? 'portalReview.tab.go-on' : 'portalReview.tab.begin')}
      </Action>
    </li>
  );
}
