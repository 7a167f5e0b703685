import { Alert } from '@digdir/designsystemet-react';
import type { ReactNode } from 'react';
import { formatTime } from '#i18n';
import { useRead } from '../../shared/api/hooks.ts';
import { useLanguage, useText } from '../../shared/text.ts';

/** An alarm that reaches nobody looks just like no alarm. */
export function FailingWebhooks(): ReactNode {
  const text = useText();
  const language = useLanguage();
  return useRead('/webhooks', {}).data?.items.map(
    ({ name, failure, waiting, givenUp }) =>
      failure && (
        <Alert key={name} data-color="warning">
          <b>{text('portal.failing-webhook.title', { name })}</b>
          <p>
            {formatTime(language, failure.at)}: {failure.reason.message}{' '}
            {text('portal.failing-webhook.text', { waiting, givenUp })}
          </p>
        </Alert>
      ),
  );
}
