import { useMutation } from '@tanstack/react-query';
import { useEffect, useState } from 'react';
import type { ReviewStep, ReviewTurn } from '#contracts';
import { change, problemOf, send } from '../../shared/api/client.ts';
import { useTenantAddress } from '../../shared/api/hooks.ts';

interface Turn {
  /** `wasLate` if someone else labelled the previous answer first. */
  turn?: ReviewTurn & { wasLate?: boolean };
  step: (body: ReviewStep) => void;
  error: Error | null;
  isPending: boolean;
}

/** The reviewer's answer, which is held for her until she leaves the page. */
export function useTurn(run: string, rubric?: string): Turn {
  const steps = useTenantAddress()('/eval-runs/:run/review/steps', { run, rubric });
  const hold = useTenantAddress()('/eval-runs/:run/review/hold', { run });
  const [turn, setTurn] = useState<Turn['turn']>();
  const ask = (body: ReviewStep): Promise<ReviewTurn> => change(steps, { method: 'POST', body });
  const { mutate, error, isPending } = useMutation({
    mutationFn: (body: ReviewStep) =>
      ask(body).catch(async (refusal: unknown) => {
        if (problemOf(refusal)?.code !== 'review-moved-on') throw refusal;
        return { ...(await ask({})), wasLate: true };
      }),
    onSuccess: setTurn,
  });

  useEffect(() => {
    mutate({});
    // If this is lost, the hold runs out by itself.
    const release = (): void => void send(hold, { method: 'DELETE', keepalive: true }).catch(() => {});
    addEventListener('pagehide', release);
    return () => {
      removeEventListener('pagehide', release);
      release();
    };
  }, [steps, hold, mutate]);

  return { turn, step: mutate, error, isPending };
}
