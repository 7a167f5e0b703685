import { type ReactNode, useState } from 'react';
import type { VersionSummary } from '#contracts';
import { useWrite } from '../../../shared/api/hooks.ts';
import { useText } from '../../../shared/text.ts';
import { ConfirmedAction } from '../../../shared/ui/confirmed-action.tsx';
import { ReasonField } from '../../../shared/ui/reason-field.tsx';

export function Withdraw({ service, version }: VersionSummary): ReactNode {
  const text = useText();
  const [reason, setReason] = useState('');
  const write = useWrite('POST /services/:service/versions/:version/withdrawal', { service, version });
  return (
    <div>
      <ConfirmedAction
        needs="publish"
        variant="secondary"
        label={text('statements.withdraw.action', { version })}
        explanation={text('statements.withdraw.explanation')}
        write={write}
        onConfirm={() => write.mutate({ reason })}
      >
        <ReasonField required value={reason} onChange={setReason} />
      </ConfirmedAction>
    </div>
  );
}
