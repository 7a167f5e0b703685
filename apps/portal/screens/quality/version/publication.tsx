import { Alert } from '@digdir/designsystemet-react';
import type { ReactNode } from 'react';
import type { VersionSummary } from '#contracts';
import { formatTime } from '#i18n';
import { useLanguage, useText } from '../../../shared/text.ts';
import { Badge, VERDICT_LOOKS } from '../../../shared/ui/badges.tsx';

export function Publication({ verdict, override, recorded, publishedBy, publishedAt }: VersionSummary): ReactNode {
  const text = useText();
  const time = formatTime(useLanguage(), publishedAt);
  return (
    <>
      <div className="row">
        {verdict && <Badge {...VERDICT_LOOKS[verdict]}>{text(`portalQuality.versions.verdict.${verdict}`)}</Badge>}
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
