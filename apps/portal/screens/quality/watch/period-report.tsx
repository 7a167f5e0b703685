import { Textfield, ValidationMessage } from '@digdir/designsystemet-react';
import { type ReactNode, useState } from 'react';
import { dayAfter, daysIn, PERIOD_DAYS } from '#rules';
import { useMay } from '../../../shared/session.ts';
import { useText } from '../../../shared/text.ts';
import { DownloadLink } from '../../../shared/ui/download.tsx';
import { Section } from '../../../shared/ui/page.tsx';

const ROUTE = '/services/:service/period-report';

export function PeriodReport({ service }: { service: string }): ReactNode {
  const text = useText();
  const may = useMay();
  const [today] = useState(() => new Date().toISOString().slice(0, 10));
  const [period, setPeriod] = useState({ from: dayAfter(today, 1 - PERIOD_DAYS.usual), to: today });
  if (!may('audit')) return null;

  // The browser saves what a link gives, so a period that would be refused gets no link.
  const days = daysIn(period);
  const isValid = days >= 1 && days <= PERIOD_DAYS.most && period.from >= '2000' && period.from <= today;
  return (
    <Section panel title={text('period.form.title')} lead={text('period.form.lead')}>
      <div className="row top">
        {(['from', 'to'] as const).map((end) => (
          <Textfield
            key={end}
            type="date"
            max={today}
            label={text(`period.column.${end}`)}
            value={period[end]}
            onChange={({ target }) => setPeriod({ ...period, [end]: target.value })}
          />
        ))}
      </div>
      {isValid ? (
        <div className="row top">
          <DownloadLink variant="secondary" route={ROUTE} values={{ service, ...period, format: 'html' }}>
            {text('period.form.report')}
          </DownloadLink>
          <DownloadLink variant="secondary" route={ROUTE} values={{ service, ...period }}>
            {text('period.form.file')}
          </DownloadLink>
        </div>
      ) : (
        <ValidationMessage>{text('period.form.bad', { max: PERIOD_DAYS.most })}</ValidationMessage>
      )}
    </Section>
  );
}
