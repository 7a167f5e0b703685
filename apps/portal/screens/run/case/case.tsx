import type { UseQueryResult } from '@tanstack/react-query';
import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { AttemptView, Outcome, Page } from '#contracts';
import { formatDuration } from '#i18n';
import { excerpt, saidIn } from '#rules';
import { useRead } from '../../../shared/api/hooks.ts';
import { usePageLink } from '../../../shared/pages.ts';
import { JSON_TEXT } from '../../../shared/spec-form/notations.ts';
import { UsageTable } from '../../../shared/spending/usage-table.tsx';
import { useUrlState } from '../../../shared/state/url-state.ts';
import { useLanguage, useText } from '../../../shared/text.ts';
import { OUTCOME_LOOKS } from '../../../shared/ui/badges.tsx';
import { Facts } from '../../../shared/ui/facts.tsx';
import { Fold } from '../../../shared/ui/fold.tsx';
import { Empty, Loaded } from '../../../shared/ui/loaded.tsx';
import { LongText } from '../../../shared/ui/long-text.tsx';
import { Section } from '../../../shared/ui/page.tsx';
import { TextLink } from '../../../shared/ui/text-link.tsx';
import { VerdictLink } from '../../provenance/verdict-link.tsx';
import { LockedOr } from '../../test-sets/cases/locked-or.tsx';
import { TraceLink } from '../trace/trace.tsx';
import { EditLink } from './edit-link.tsx';
import { Exchange, Part } from './exchange.tsx';
import { HiddenNote, OutcomeReasons } from './reasons.tsx';

export function useCaseAttempts(run: string, id: string): UseQueryResult<Page<AttemptView>> {
  return useRead('/eval-runs/:run/attempts', { run, case: id, limit: 1000 });
}

/** Opens on the repetition that the address names, or else on one with the outcome that the list is filtered by. */
export function Case({ run, id, outcome }: { run: string; id: string; outcome?: Outcome }): ReactNode {
  const text = useText();
  const named = Number(useUrlState().get('repetition'));
  return (
    <Loaded query={useCaseAttempts(run, id)}>
      {({ items }) => {
        const attempt =
          items.find(({ repetition }) => repetition === named) ??
          items.find((each) => each.outcome === outcome) ??
          items.find((each) => each.outcome !== 'passed') ??
          items[0];
        if (!attempt) return <NoCase />;
        return (
          <div className="stack loose">
            <div className="stack">
              {attempt.hidden ? <HiddenNote /> : <p className="page-lead verbatim">{excerpt(saidIn(attempt))}</p>}
              <Repetitions attempts={items} shown={attempt.repetition} />
              <Section level={3} title={text(`portalRuns.case.why.${attempt.outcome}`)}>
                <OutcomeReasons attempt={attempt} />
              </Section>
              {attempt.answeredIn && <CarriedNote from={attempt.answeredIn} />}
              <VerdictLink run={run} attempt={attempt} />
              <div className="row top">
                <TraceLink run={run} attempt={attempt} />
                {!attempt.hidden && attempt.erased !== 'case' && <EditLink run={run} id={attempt.case} />}
              </div>
            </div>
            <Exchange key={attempt.repetition} attempt={attempt} />
            <Debugging attempt={attempt} />
          </div>
        );
      }}
    </Loaded>
  );
}

function CarriedNote({ from }: { from: string }): ReactNode {
  const text = useText();
  return (
    <p className="subtle small">
      {text('reuse.answer')} <TextLink to={usePageLink()('run', { run: from })}>{text('reuse.see-source')}</TextLink>
    </p>
  );
}

export function NoCase(): ReactNode {
  const text = useText();
  return (
    <LockedOr id={useUrlState().get('case') ?? ''}>
      <Empty level={3} title={text('portalRuns.case.not-found')}>
        {text('portalRuns.case.not-run')}
      </Empty>
    </LockedOr>
  );
}

export function Repetitions({ attempts, shown }: { attempts: AttemptView[]; shown: number }): ReactNode {
  const text = useText();
  const url = useUrlState();
  if (attempts.length < 2) return null;
  return (
    <nav className="tab-links run-repetitions" aria-label={text('portalRuns.origin.repetitions')}>
      {attempts.map(({ repetition, outcome }) => {
        const { Icon, color } = OUTCOME_LOOKS[outcome];
        return (
          <Link key={repetition} to={url.linkWith({ repetition })} replace aria-current={repetition === shown}>
            <Icon aria-hidden data-color={color} />
            {text('portalRuns.case.repetition', { repetition })}
            <span className="ds-sr-only">: {text(`runs.outcome.${outcome}`)}</span>
          </Link>
        );
      })}
    </nav>
  );
}

function Debugging({ attempt }: { attempt: AttemptView }): ReactNode {
  const text = useText();
  const language = useLanguage();
  const { servedModels, scores, timings, usage, setup, context, steps = [], invalidJudgeReplies = [] } = attempt;
  const judges = new Set(scores.flatMap(({ judge }) => (judge ? (judge.servedModel ?? judge.model) : [])));
  const texts = [
    ['setup', setup && JSON_TEXT.write(setup)],
    ['context', context?.join('\n\n')],
    ['raw-text', steps.flatMap(({ answer }) => answer?.rawText ?? []).join('\n\n')],
    ['reasoning', steps.flatMap(({ answer }) => answer?.reasoning ?? []).join('\n\n')],
    ['invalid-replies', invalidJudgeReplies.join('\n\n')],
  ] as const;
  return (
    <Fold title={text('portal.label.technical')}>
      <Facts
        facts={[
          [text('portalRuns.group.split.name'), text(`portalRuns.split.${attempt.split}`)],
          [text('portalRuns.origin.models'), servedModels.join(', ')],
          [text('portal.label.judge'), [...judges].join(', ') || undefined],
          [text('portalRuns.time.answerMs'), formatDuration(language, timings.answerMs)],
          [text('portalRuns.time.scoringMs'), formatDuration(language, timings.scoringMs)],
        ]}
      />
      {usage && <UsageTable usage={usage} />}
      {texts.map(
        ([name, value]) =>
          value && (
            <Part key={name} title={text(`portalRuns.case.${name}`)}>
              <LongText value={value} />
            </Part>
          ),
      )}
      <Fold title={text('portalRuns.case.raw')}>
        <code className="stack tight">
          <LongText value={JSON_TEXT.write(attempt)} />
        </code>
      </Fold>
    </Fold>
  );
}
