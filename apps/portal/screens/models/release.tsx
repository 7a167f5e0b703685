import { type ReactNode, useState } from 'react';
import type { ModelReleaseView } from '#contracts';
import { formatTime } from '#i18n';
import { useWrite } from '../../shared/api/hooks.ts';
import { useLanguage, useText } from '../../shared/text.ts';
import { ConfirmedAction } from '../../shared/ui/confirmed-action.tsx';
import { Section } from '../../shared/ui/page.tsx';
import { Reasons } from '../../shared/ui/problem.tsx';
import { ReasonField } from '../../shared/ui/reason-field.tsx';

export function Release({ standing, level }: { standing: ModelReleaseView; level?: 2 | 3 }): ReactNode {
  const text = useText();
  const language = useLanguage();
  const [reason, setReason] = useState('');
  const write = useWrite('POST /model-releases', {});
  const { model, release, objections } = standing;
  if (release) {
    return (
      <Section panel level={level} title={text('matrix.release.released', { model })}>
        <p>{text('matrix.release.by', { actor: release.by, time: formatTime(language, release.at) })}</p>
        {release.reason && <p className="verbatim">{release.reason}</p>}
        <Reasons reasons={objections} />
      </Section>
    );
  }
  const isClear = objections.length === 0;
  const action = (
    <ConfirmedAction
      needs="operate"
      variant={isClear ? 'primary' : 'secondary'}
      label={text(isClear ? 'portalMatrix.release.do' : 'portalMatrix.release.anyway')}
      explanation={text('portalMatrix.release.explanation', { model })}
      write={write}
      onConfirm={() => write.mutate({ model, reason: reason.trim() || undefined })}
    >
      <Reasons reasons={objections} />
      <ReasonField value={reason} onChange={setReason} required={!isClear} />
    </ConfirmedAction>
  );
  return (
    <Section panel level={level} title={text('matrix.release.awaiting', { model })} action={action}>
      {isClear ? <p>{text('matrix.release.clear')}</p> : <Reasons reasons={objections} />}
    </Section>
  );
}
