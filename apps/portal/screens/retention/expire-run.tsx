import { type ReactNode, useState } from 'react';
import { isFinal, type RunSummary } from '#contracts';
import { formatTime } from '#i18n';
import { useWrite } from '../../shared/api/hooks.ts';
import { useLanguage, useText } from '../../shared/text.ts';
import { ConfirmedAction } from '../../shared/ui/confirmed-action.tsx';
import { Section } from '../../shared/ui/page.tsx';
import { ReasonField } from '../../shared/ui/reason-field.tsx';

export function ExpireRun({ run }: { run: RunSummary }): ReactNode {
  const text = useText();
  const [reason, setReason] = useState('');
  const expire = useWrite('POST /eval-runs/:run/expiry', { run: run.id }, undefined, reason);
  if (run.textsErasedAt || !isFinal(run.state)) return null;
  return (
    <Section title={text('portalAudit.expire.title')} lead={text('portalAudit.expire.lead')}>
      <ConfirmedAction
        needs="manage"
        variant="secondary"
        label={text('portalAudit.expire.label')}
        explanation={text('portalAudit.expire.what')}
        write={expire}
        onConfirm={() => expire.mutate({})}
      >
        <ReasonField value={reason} onChange={setReason} />
      </ConfirmedAction>
    </Section>
  );
}

export function ExpiredNote({ run: { textsErasedAt } }: { run: RunSummary }): ReactNode {
  const text = useText();
  const language = useLanguage();
  return textsErasedAt && <p>{text('portalAudit.expire.done', { time: formatTime(language, textsErasedAt) })}</p>;
}
