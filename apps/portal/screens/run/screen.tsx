import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { RunView } from '#contracts';
import { formatTime } from '#i18n';
import { useRead } from '../../shared/api/hooks.ts';
import { useTitled } from '../../shared/api/listings.ts';
import { usePageLink, usePathParam } from '../../shared/pages.ts';
import { useUrlState } from '../../shared/state/url-state.ts';
import { useLanguage, useText } from '../../shared/text.ts';
import { Action } from '../../shared/ui/action.tsx';
import { Loaded } from '../../shared/ui/loaded.tsx';
import { Page } from '../../shared/ui/page.tsx';
import { ReviewTab } from '../review/review-tab.tsx';
import { About } from './about.tsx';
import { Attempts } from './attempts.tsx';
import { Metrics } from './metrics.tsx';
import { Parity } from './parity/parity.tsx';
import { headline } from './progress.tsx';
import { Summary } from './summary.tsx';
import './run.css';

const VIEWS = ['answers', 'metrics', 'parity', 'review', 'about'] as const;

export default function Run(): ReactNode {
  const text = useText();
  const titled = useTitled();
  const language = useLanguage();
  const link = usePageLink();
  const query = useRead('/eval-runs/:run', { run: usePathParam('run') });
  const run = query.data;
  return (
    <Page
      title={run ? headline(text, run) : text('portalRuns.run.title')}
      lead={
        run &&
        text('portalRuns.run.lead', {
          ...titled({ testSet: run.testSet, service: run.service }),
          time: formatTime(language, run.createdAt),
        })
      }
      parent={
        run
          ? { to: link('evaluation', { evaluation: run.evaluation }), label: text('portalRuns.run.parent') }
          : { to: link('evaluations'), label: text('portal.nav.evaluations') }
      }
      action={run && <NextActions run={run} />}
    >
      <Loaded query={query}>
        {(data) => (
          <>
            <Summary run={data} readAt={query.dataUpdatedAt} />
            <Views run={data} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function NextActions({ run }: { run: RunView }): ReactNode {
  const text = useText();
  const link = usePageLink();
  return (
    <>
      {run.state === 'completed' && (
        <Action variant="secondary" to={link('comparison', { run: run.id })}>
          {text('portalRuns.run.compare')}
        </Action>
      )}
      <Action
        variant={run.state === 'completed' ? 'primary' : 'secondary'}
        to={link('quality', { service: run.service })}
      >
        {text('portalRuns.to-quality')}
      </Action>
    </>
  );
}

function Views({ run }: { run: RunView }): ReactNode {
  const text = useText();
  const url = useUrlState();
  const shown = url.oneOf('view', VIEWS) ?? 'answers';
  const lacks: Partial<Record<typeof shown, boolean>> = {
    parity: run.state !== 'completed',
    review: run.judges.length === 0 && run.judged,
  };
  // Where only rubrics are judged, there is nothing else to review.
  const rubric = Object.keys(run.metrics).some((name) => name.startsWith('judge:'))
    ? undefined
    : run.rubrics[0]?.rubric;
  return (
    <div className="stack">
      <nav className="tab-links" aria-label={text('portalRuns.run.views')}>
        {VIEWS.filter((view) => !lacks[view]).map((view) => (
          <Link
            key={view}
            id={`run-${view}`}
            to={url.linkWith({ view, rubric: view === 'review' ? rubric : undefined })}
            aria-current={view === shown}
          >
            {text(`portalRuns.run.view.${view}`)}
          </Link>
        ))}
      </nav>
      {shown === 'answers' && <Attempts run={run} />}
      {shown === 'metrics' && <Metrics run={run} />}
      {shown === 'parity' && <Parity run={run} />}
      {shown === 'review' && <ReviewTab run={run} />}
      {shown === 'about' && <About run={run} />}
    </div>
  );
}
