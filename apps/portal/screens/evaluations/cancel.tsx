import type { ReactNode } from 'react';
import { type EvaluationView, isFinal } from '#contracts';
import { useWrite } from '../../shared/api/hooks.ts';
import { useText } from '../../shared/text.ts';
import { ConfirmedAction } from '../../shared/ui/confirmed-action.tsx';

export function Cancel({ evaluation: { id, state } }: { evaluation: EvaluationView }): ReactNode {
  const text = useText();
  const cancel = useWrite('POST /evaluations/:evaluation/cancel', { evaluation: id });
  if (isFinal(state)) return null;
  return (
    <ConfirmedAction
      label={text('portalRuns.cancel.evaluation')}
      explanation={text('portalRuns.cancel.explanation')}
      variant="secondary"
      write={cancel}
      onConfirm={() => cancel.mutate()}
    />
  );
}
