import { Alert } from '@digdir/designsystemet-react';
import type { ReactNode } from 'react';
import type { AlarmView } from '#contracts';
import { formatTime } from '#i18n';
import { useLanguage, useText } from '../text.ts';
import { Simulated } from './simulated.tsx';

/** `children` say what can be done about it. */
export function Alarm({ alarm, children }: { alarm: AlarmView; children: ReactNode }): ReactNode {
  const text = useText();
  const language = useLanguage();
  const { kind, message, reasons, since, endedAt, acknowledgement, simulated } = alarm;
  const color = !acknowledgement ? 'danger' : endedAt ? 'info' : 'warning';
  const times = { since: formatTime(language, since), until: endedAt ? formatTime(language, endedAt) : '' };
  const period = kind === 'model-changed' ? 'seen' : endedAt ? 'over' : 'ongoing';
  return (
    <Alert data-color={color}>
      <div className="stack tight">
        <p>
          <b>{message}</b> {reasons.map((reason) => reason.message).join(' ')}
        </p>
        <div className="row">
          <span>{text(`portal.alarm.${period}`, times)}</span>
          {simulated && <Simulated what="results" />}
        </div>
        {acknowledgement && (
          <p className="verbatim">
            {text('portal.alarm.acknowledged', {
              ...acknowledgement,
              at: formatTime(language, acknowledgement.at),
            })}
          </p>
        )}
        <div className="row">{children}</div>
      </div>
    </Alert>
  );
}
