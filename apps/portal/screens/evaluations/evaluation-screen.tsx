import { Heading } from '@digdir/designsystemet-react';
import type { ReactNode } from 'react';
import { type EvaluationView, isFinal, type RunSummary } from '#contracts';
import { formatTime } from '#i18n';
import { useRead } from '../../shared/api/hooks.ts';
import { useTitles } from '../../shared/api/listings.ts';
import { Title } from '../../shared/listing/title.tsx';
import { usePageLink, usePathParam } from '../../shared/pages.ts';
import { RevisedEstimate } from '../../shared/spending/revised-estimate.tsx';
import { useLanguage, useText } from '../../shared/text.ts';
import { Action } from '../../shared/ui/action.tsx';
import { RunStateBadge } from '../../shared/ui/badges.tsx';
import { IntervalHelp } from '../../shared/ui/interval.tsx';
import { Loaded } from '../../shared/ui/loaded.tsx';
import { Notices } from '../../shared/ui/notices.tsx';
import { OutcomeBar } from '../../shared/ui/outcome-bar.tsx';
import { Page } from '../../shared/ui/page.tsx';
import { PartOf } from '../../shared/ui/part-of.tsx';
import { SimulatedJudges } from '../../shared/ui/simulated.tsx';
import { TextLink } from '../../shared/ui/text-link.tsx';
import { LateScores } from '../run/late-scores.tsx';
import { ExpectedEnd, headline, QueuePlace } from '../run/progress.tsx';
import { PassRate } from '../run/summary.tsx';
import { isInTrouble, Trouble } from '../run/trouble.tsx';
import { Cancel } from './cancel.tsx';
import '../run/run.css';

export default function Evaluation(): ReactNode {
  const text = useText();
  const language = useLanguage();
  const link = usePageLink();
  const query = useRead('/evaluations/:evaluation', { evaluation: usePathParam('evaluation') });
  const { data } = query;
  const titleOf = useTitles('service');
  return (
    <Page
      title={data ? headline(text, data) : text('portalRuns.evaluation.title')}
      lead={
        data &&
        text('portalRuns.evaluation.lead', {
          service: titleOf(data.service),
          actor: data.startedBy,
          time: formatTime(language, data.createdAt),
        })
      }
      parent={{ to: link('evaluations'), label: text('portal.nav.evaluations') }}
      action={
        data && (
          <Action
            variant={isFinal(data.state) ? 'primary' : 'secondary'}
            to={link('quality', { service: data.service })}
          >
            {text('portalRuns.to-quality')}
          </Action>
        )
      }
    >
      <Loaded query={query}>{(evaluation) => <Runs evaluation={evaluation} readAt={query.dataUpdatedAt} />}</Loaded>
    </Page>
  );
}

function Runs({ evaluation, readAt }: { evaluation: EvaluationView; readAt: number }): ReactNode {
  const text = useText();
  const { state, counts, runs } = evaluation;
  return (
    <div className="stack">
      {!isFinal(state) && (
        <div className="row spread">
          <div>
            <p>{text('portalRuns.evaluation.goes-on')}</p>
            <QueuePlace place={runs[0]?.queuePlace} />
            {!runs.some(isInTrouble) && <ExpectedEnd state={state} counts={counts} readAt={readAt} />}
          </div>
          <Cancel evaluation={evaluation} />
        </div>
      )}
      {runs.map((run) => (
        <RunCard key={run.id} run={run} />
      ))}
      {runs.some(({ metrics }) => metrics.pass) && <IntervalHelp />}
    </div>
  );
}

function RunCard({ run }: { run: RunSummary }): ReactNode {
  const text = useText();
  const to = usePageLink()('run', { run: run.id });
  const { testSet, state, counts } = run;
  return (
    <article className="panel stack" aria-label={testSet}>
      <div className="row">
        <Heading level={2} data-size="xs">
          <TextLink to={to}>
            <Title testSet={testSet} />
          </TextLink>
        </Heading>
        <RunStateBadge state={state} counts={counts} />
        <SimulatedJudges judges={run.judges} />
        {!run.wholeTestSet && <span className="subtle small">{text('portalRuns.some-cases')}</span>}
      </div>
      <PartOf branch={run.branch} />
      <Trouble run={run} />
      {run.confirms && <p className="subtle">{text('portalRuns.run.confirms')}</p>}
      <Notices notices={run.notices} />
      <LateScores run={run} />
      <div className="columns run-columns">
        <div className="stack tight">
          {isFinal(state) && <p className="run-caption figures">{headline(text, run)}</p>}
          <OutcomeBar counts={counts} label={testSet} />
          <RevisedEstimate run={run} />
        </div>
        <PassRate run={run} />
      </div>
      {isFinal(state) && counts.passed < counts.total && (
        <Action variant="secondary" data-size="sm" to={`${to}?outcome=failed`}>
          {counts.passed + counts.failed === counts.total
            ? text('portalRuns.evaluation.read-failed', { count: counts.failed })
            : text('runs.see-missing')}
        </Action>
      )}
    </article>
  );
}
