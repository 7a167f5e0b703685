import type { UseQueryResult } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import type { AlarmView, Page } from '#contracts';
import { usePages, useRead, useWrite } from '../../../shared/api/hooks.ts';
import { usePageLink } from '../../../shared/pages.ts';
import { useText } from '../../../shared/text.ts';
import { Alarm } from '../../../shared/ui/alarm.tsx';
import { ConfirmedAction } from '../../../shared/ui/confirmed-action.tsx';
import { Section } from '../../../shared/ui/page.tsx';
import { Paged } from '../../../shared/ui/paged.tsx';
import { ProblemAlert } from '../../../shared/ui/problem.tsx';
import { ReasonField } from '../../../shared/ui/reason-field.tsx';
import { TextLink } from '../../../shared/ui/text-link.tsx';

/** Those that nobody has acknowledged, or that are not over. */
export function useOpenAlarms(service: string): UseQueryResult<Page<AlarmView>> {
  return useRead('/services/:service/alarms', { service, needsAttention: true });
}

export function OpenAlarms({ service }: { service: string }): ReactNode {
  const { data, error } = useOpenAlarms(service);
  if (!data?.items.length) return <ProblemAlert error={error} />;
  return (
    <div className="stack">
      {data.items.map((alarm) => (
        <OwnAlarm key={alarm.id} alarm={alarm} />
      ))}
    </div>
  );
}

export function AllAlarms({ service }: { service: string }): ReactNode {
  const text = useText();
  return (
    <Section title={text('portalWatch.alarm.title')}>
      <Paged
        query={usePages('/services/:service/alarms', { service, limit: 5 })}
        empty={<p className="subtle">{text('portalWatch.alarm.none')}</p>}
      >
        {(alarms) => alarms.map((alarm) => <OwnAlarm key={alarm.id} alarm={alarm} />)}
      </Paged>
    </Section>
  );
}

function OwnAlarm({ alarm }: { alarm: AlarmView }): ReactNode {
  const text = useText();
  const link = usePageLink();
  const { id, service, kind, hasAnswers, runs, baselineRun: baseline } = alarm;
  const run = runs.at(-1);
  return (
    <Alarm alarm={alarm}>
      {hasAnswers && (
        <TextLink to={link('watch', { service, alarm: id })}>{text('portalWatch.alarm.answers')}</TextLink>
      )}
      {run &&
        (baseline && kind === 'tests-fell' ? (
          <TextLink to={link('comparison', { run, baseline })}>{text('portalWatch.alarm.compare')}</TextLink>
        ) : (
          <TextLink to={link('run', { run })}>{text('portalWatch.alarm.run')}</TextLink>
        ))}
      {!alarm.acknowledgement && <Acknowledge {...alarm} />}
    </Alarm>
  );
}

function Acknowledge({ id, service }: AlarmView): ReactNode {
  const text = useText();
  const [reason, setReason] = useState('');
  const write = useWrite('POST /services/:service/alarms/:alarm/acknowledgement', { service, alarm: id });
  return (
    <ConfirmedAction
      needs="manage"
      variant="secondary"
      label={text('portalWatch.alarm.acknowledge')}
      explanation={text('portalWatch.alarm.acknowledge-text')}
      write={write}
      onConfirm={() => write.mutate({ reason })}
    >
      <ReasonField required value={reason} onChange={setReason} />
    </ConfirmedAction>
  );
}
