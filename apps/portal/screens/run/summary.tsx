import type { ReactNode } from 'react';
import { isFinal, ResultFormat, type RunSummary } from '#contracts';
import type { MessageCode } from '#i18n';
import { describeCarried, hasOlderScoring } from '#rules';
import { ClosedIfArchived } from '../../shared/listing/closed-if-archived.tsx';
import { usePageLink } from '../../shared/pages.ts';
import { RevisedEstimate } from '../../shared/spending/revised-estimate.tsx';
import { useLanguage, useText } from '../../shared/text.ts';
import { RunStateBadge } from '../../shared/ui/badges.tsx';
import { Download } from '../../shared/ui/download.tsx';
import { IntervalBar } from '../../shared/ui/interval.tsx';
import { Notices } from '../../shared/ui/notices.tsx';
import { OutcomeBar } from '../../shared/ui/outcome-bar.tsx';
import { PartOf } from '../../shared/ui/part-of.tsx';
import { SimulatedJudges } from '../../shared/ui/simulated.tsx';
import { TextLink } from '../../shared/ui/text-link.tsx';
import { Disagreement } from '../provenance/panel.tsx';
import { ExpiredNote } from '../retention/expire-run.tsx';
import { CorrectedRate } from '../review/corrected-rate.tsx';
import { CancelRun, FollowUps } from './follow-ups.tsx';
import { LateScores } from './late-scores.tsx';
import { ExpectedEnd, QueuePlace } from './progress.tsx';
import { isInTrouble, Trouble } from './trouble.tsx';

export function Summary({ run, readAt }: { run: RunSummary; readAt: number }): ReactNode {
  const text = useText();
  const { state, counts, sourceFailures } = run;
  return (
    <div className="panel stack">
      <Trouble run={run} />
      <Notices notices={run.notices} />
      <LateScores run={run} />
      <div className="columns run-columns">
        <div className="stack tight">
          <div className="row run-caption">
            <RunStateBadge state={state} counts={counts} />
            <SimulatedJudges judges={run.judges} />
            <QueuePlace place={run.queuePlace} />
            {!isInTrouble(run) && <ExpectedEnd state={state} counts={counts} readAt={readAt} />}
          </div>
          <OutcomeBar counts={counts} label={run.testSet} />
          <RevisedEstimate run={run} />
          {counts.failed > 0 && sourceFailures && (
            <p className="small">{text('runs.sources.summary', sourceFailures)}</p>
          )}
        </div>
        <div className="stack">
          <PassRate run={run} />
          <CorrectedRate run={run} />
        </div>
      </div>
      <Notes run={run} />
      <div className="row top run-actions" data-size="sm">
        {isFinal(state) ? (
          <>
            <ClosedIfArchived service={run.service}>
              <FollowUps run={run} />
            </ClosedIfArchived>
            <Download route="/eval-runs/:run/export" values={{ run: run.id }} formats={ResultFormat.options} />
          </>
        ) : (
          <CancelRun run={run} />
        )}
      </div>
    </div>
  );
}

export function PassRate({ run }: { run: RunSummary }): ReactNode {
  const text = useText();
  const { pass } = run.metrics;
  if (!pass) return null;
  return (
    <div className="stack tight">
      <p className="row subtle small run-caption">{text('portalRuns.run.pass-rate', { count: pass.n })}</p>
      <IntervalBar interval={pass} />
      {pass.missing > 0 && <p className="subtle small">{text('portal.services.missing', { count: pass.missing })}</p>}
    </div>
  );
}

/** What a reader must know before trusting the figures. */
function Notes({ run }: { run: RunSummary }): ReactNode {
  const text = useText();
  const link = usePageLink();
  const { derived, repetitions, confirms, confirmedBy, counts, metrics } = run;
  const hasGroups = metrics.pass && metrics.pass.n + metrics.pass.missing < counts.total / repetitions;
  const language = useLanguage();
  const withRun = (note: MessageCode, label: MessageCode, other: string): ReactNode => (
    <p>
      {text(note)} <TextLink to={link('run', { run: other })}>{text(label)}</TextLink>
    </p>
  );
  return (
    <div className="stack tight subtle small run-notes">
      <ExpiredNote run={run} />
      {repetitions > 1 && <p>{text('portalRuns.run.repeated', { repetitions })}</p>}
      {hasGroups && <p>{text('portalRuns.run.grouped')}</p>}
      {confirms && withRun('portalRuns.run.confirms', 'portalRuns.run.see-confirmed', confirms)}
      {confirmedBy && withRun('portalRuns.run.confirmed-by', 'portalRuns.run.see-confirming', confirmedBy)}
      <PartOf partOf={run.partOf} branch={run.branch} />
      {run.branch && <p>{text('branches.run-hint')}</p>}
      {!run.wholeTestSet && <p>{text('portalRuns.run.partial')}</p>}
      {!run.judged && <p>{text('judging.turned-off')}</p>}
      {run.carried && (
        <p>
          {describeCarried(language, run.carried)}{' '}
          <TextLink to={link('run', { run: run.carried.from })}>{text('reuse.see-source')}</TextLink>
        </p>
      )}
      {run.reusedVerdicts > 0 && <p>{text('reuse.verdicts', { count: run.reusedVerdicts })}</p>}
      {run.panel && <Disagreement run={run.id} panel={run.panel} />}
      {hasOlderScoring(run.provenance) && <p>{text('portalRuns.run.older-scoring')}</p>}
      {run.hasOlderRubrics && <p>{text('runs.older-rubrics')}</p>}
      {derived && withRun(`portalRuns.run.derived.${derived.mode}`, 'portalRuns.run.see-parent', derived.from)}
    </div>
  );
}
