import { Alert } from '@digdir/designsystemet-react';
import type { ReactNode } from 'react';
import type { VersionSummary } from '#contracts';
import { formatTime } from '#i18n';
import { useLanguage, useText } from '../../../shared/text.ts';
import { Badge, VERDICT_LOOKS } from '../../../shared/ui/badges.tsx';

export function Publication(version: VersionSummary): ReactNode {
  const { verdict, override, recorded, publishedBy, publishedAt, withdrawal } = version;
  const text = useText();
  const language = useLanguage();
  const time = formatTime(language, publishedAt);
  return (
    <>
      {withdrawal && (
        <Alert data-color="danger">
          <b>
            {text('statements.withdrawal.sentence', {
              actor: withdrawal.withdrawnBy,
              time: formatTime(language, withdrawal.withdrawnAt),
            })}
          </b>
          <p className="verbatim">{withdrawal.reason}</p>
        </Alert>
      )}
      <div className="row">
        {verdict && !withdrawal && (
          <Badge {...VERDICT_LOOKS[verdict]}>{text(`portalQuality.versions.verdict.${verdict}`)}</Badge>
        )}
        <span className="subtle">{text('portalQuality.versions.by', { actor: publishedBy, time })}</span>
      </div>
      {recorded && <p className="subtle">{text('portalQuality.versions.recorded')}</p>}
      {override && (
        <Alert data-color="warning">
          <b>{text('portalQuality.versions.override')}</b>
          <p className="verbatim">{override.reason}</p>
        </Alert>
      )}
    </>
  );
}
