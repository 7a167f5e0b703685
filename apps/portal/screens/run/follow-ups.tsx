import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import { type Derivation, meansNoAnswers, type MaxCost, type RunSummary, worthRetrying } from '#contracts';
import { hasOlderScoring } from '#rules';
import { useWrite } from '../../shared/api/hooks.ts';
import { usePageLink } from '../../shared/pages.ts';
import { useMay } from '../../shared/session.ts';
import { maxCostIn, typedAmount } from '../../shared/spending/amounts.ts';
import { EstimateAndCap } from '../../shared/spending/estimate.tsx';
import { useLanguage, useText } from '../../shared/text.ts';
import { Action } from '../../shared/ui/action.tsx';
import { ConfirmedAction } from '../../shared/ui/confirmed-action.tsx';
import { ReasonField } from '../../shared/ui/reason-field.tsx';
import { JudgeChoice } from './judge-choice.tsx';

interface Props {
  run: RunSummary;
}

export function CancelRun({ run }: Props): ReactNode {
  const text = useText();
  const [reason, setReason] = useState('');
  const cancel = useWrite('POST /eval-runs/:run/cancel', { run: run.id }, undefined, reason);
  return (
    <ConfirmedAction
      label={text('portalRuns.cancel.run')}
      explanation={text('portalRuns.cancel.explanation')}
      variant="secondary"
      write={cancel}
      onConfirm={() => cancel.mutate()}
    >
      <ReasonField value={reason} onChange={setReason} />
    </ConfirmedAction>
  );
}

export function FollowUps({ run }: Props): ReactNode {
  const text = useText();
  const may = useMay();
  const link = usePageLink();
  const { counts, judged, judges, provenance, continuedBy } = run;
  const isCompleted = run.state === 'completed';
  if (continuedBy)
    return <Action to={link('run', { run: continuedBy })}>{text('portalRuns.follow-up.see-continued')}</Action>;
  if (!may('run'))
    return (
      <Action needs="run" variant="secondary">
        {text('portalRuns.follow-up.any')}
      </Action>
    );
  if (run.textsErasedAt || run.stop?.code === 'spec-changed') return counts.failed > 0 && <RunFailed run={run} />;
  return (
    <>
      {isCompleted && (hasOlderScoring(provenance) || run.hasOlderRubrics) && (
        <ContinueRun run={run} action="score-again" />
      )}
      {waysToContinue(run).map((action) => (
        <ContinueRun key={action} run={run} action={action} />
      ))}
      {counts.failed > 0 && <RunFailed run={run} />}
      {isCompleted && (!judged || judges.length > 0) && <JudgeAgain run={run} />}
    </>
  );
}

type Continuation = Exclude<Derivation, 'judge-again'> | 'score-rest';

/** A retry scores the unscored too, and a run can be continued only once. */
function waysToContinue({ state, stop, counts, trouble, judged, provenance }: RunSummary): Continuation[] {
  const retry: Continuation[] = counts.errored > 0 && !meansNoAnswers(stop?.code) ? ['retry-errors'] : [];
  if (state !== 'completed') return ['resume', ...retry];
  const lacksScores = judged && worthRetrying(counts, trouble) > counts.errored;
  return lacksScores && !(retry.length > 0 && provenance.replaySafe) ? [...retry, 'score-rest'] : retry;
}

function useOpenRun(): (run: { id: string }) => void {
  const navigate = useNavigate();
  const link = usePageLink();
  return ({ id }) => void navigate(link('run', { run: id }));
}

/** The cap field starts with the run's own cap. A user without view-usage sends none, which keeps that cap. */
function useCap(run: RunSummary): { cap: string; onCap: (typed: string) => void; maxCost?: MaxCost | null } {
  const [cap, onCap] = useState(typedAmount(useLanguage(), run.maxCost?.amount));
  return { cap, onCap, maxCost: useMay()('view-usage') ? (maxCostIn(cap) ?? null) : undefined };
}

function ContinueRun({ run, action }: Props & { action: Continuation }): ReactNode {
  const text = useText();
  const derive = useWrite('POST /eval-runs/:run/derived-runs', { run: run.id }, useOpenRun());
  const mode = action === 'score-rest' ? 'resume' : action;
  const [judge, setJudge] = useState<string | string[]>();
  const { maxCost, ...cap } = useCap(run);
  return (
    <ConfirmedAction
      label={text(`portalRuns.follow-up.${action}.label`)}
      explanation={text(`portalRuns.follow-up.${action}.explanation`)}
      variant={action === 'resume' ? 'primary' : 'tertiary'}
      unavailable={mode === 'retry-errors' && !run.provenance.replaySafe && text('portalRuns.follow-up.not-safe')}
      write={derive}
      onConfirm={() => derive.mutate({ mode, judge, maxCost })}
    >
      {run.trouble.some(({ stage }) => stage === 'judges') && (
        <JudgeChoice run={run} judge={judge} onChange={setJudge} />
      )}
      <EstimateAndCap {...cap} level={3} start={{ run: run.id, body: { mode, judge, maxCost } }} />
    </ConfirmedAction>
  );
}

function RunFailed({ run }: Props): ReactNode {
  const { id, service, testSet, branch, repetitions, concurrency, environment, judged } = run;
  const { maxCost, ...cap } = useCap(run);
  const choice = { testSet, failedIn: id };
  const settings = { branch, repetitions, concurrency: concurrency ?? undefined, environment, judge: judged, maxCost };
  const text = useText();
  const start = useWrite('POST /services/:service/eval-runs', { service }, useOpenRun());
  return (
    <ConfirmedAction
      label={text('portalRuns.follow-up.failed.label')}
      explanation={text('portalRuns.follow-up.failed.explanation')}
      write={start}
      onConfirm={() => start.mutate({ ...choice, ...settings })}
    >
      <EstimateAndCap {...cap} level={3} start={{ service, body: { ...settings, testSets: [choice] } }} />
    </ConfirmedAction>
  );
}

function JudgeAgain({ run }: Props): ReactNode {
  const text = useText();
  const [judge, setJudge] = useState<string | string[]>();
  const { maxCost, ...cap } = useCap(run);
  const body = { mode: 'judge-again', judge, maxCost } as const;
  const derive = useWrite('POST /eval-runs/:run/derived-runs', { run: run.id }, useOpenRun());
  return (
    <ConfirmedAction
      label={text(run.judged ? 'portalRuns.follow-up.judge.again' : 'portalRuns.follow-up.judge.first')}
      explanation={text('portalRuns.follow-up.judge.explanation')}
      write={derive}
      onConfirm={() => derive.mutate(body)}
    >
      <JudgeChoice run={run} judge={judge} onChange={setJudge} />
      <EstimateAndCap {...cap} level={3} start={{ run: run.id, body }} />
    </ConfirmedAction>
  );
}
