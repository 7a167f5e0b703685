import { Alert } from '@digdir/designsystemet-react';
import type { ReactNode } from 'react';
import { isFinal, type RunSummary } from '#contracts';
import { describeLateScores } from '#rules';
import { useLanguage } from '../../shared/text.ts';

export function LateScores({ run }: { run: RunSummary }): ReactNode {
  const sentences = describeLateScores(useLanguage(), run);
  return (
    sentences.length > 0 && <Alert data-color={isFinal(run.state) ? 'warning' : 'info'}>{sentences.join(' ')}</Alert>
  );
}
