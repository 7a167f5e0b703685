import { Alert } from '@digdir/designsystemet-react';
import type { ReactNode } from 'react';
import type { TestSetDetails } from '#contracts';
import { useWrite } from '../../shared/api/hooks.ts';
import { useText } from '../../shared/text.ts';
import { Action } from '../../shared/ui/action.tsx';
import { ProblemAlert } from '../../shared/ui/problem.tsx';
import { useSetUrl } from '../test-sets/set-url.ts';

/** Saving any version leaves the erased cases out, so an edit with no changes does just that. */
export function ErasedCases({ details, isLatest }: { details: TestSetDetails; isLatest: boolean }): ReactNode {
  const text = useText();
  const { testSet, version, cases, erasedCases: count } = details;
  const save = useWrite('POST /test-sets/:testSet/edits', { testSet }, useSetUrl().showSaved);
  if (count === 0) return null;
  return (
    <Alert data-color="info">
      <div className="stack tight">
        <p>
          {text('portalAudit.erase.in-version', { count })} {isLatest && text('portalAudit.erase.counts')}
        </p>
        <ProblemAlert error={save.error} />
        {isLatest && count < cases && (
          <Action
            needs="manage"
            variant="secondary"
            data-color="neutral"
            data-size="sm"
            loading={save.isPending}
            onClick={() => save.mutate({ basedOn: version })}
          >
            {text('portalAudit.erase.leave-out')}
          </Action>
        )}
      </div>
    </Alert>
  );
}
