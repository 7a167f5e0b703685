import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { EstimateView, NewDerivedRun, NewEvaluation } from '#contracts';
import { request } from '../api/client.ts';
import { useTenantAddress } from '../api/hooks.ts';
import { useSettled } from '../state/use-settled.ts';

/** What would be started. */
export type Start = { service: string; body: NewEvaluation } | { run: string; body: NewDerivedRun };

/** It is asked for with POST, but changes nothing, so it is a query. */
export function useEstimate({ body, ...values }: Start): UseQueryResult<EstimateView> {
  const route = 'service' in values ? '/services/:service/estimates' : '/eval-runs/:run/estimates';
  const address = useTenantAddress()(route, values);
  const settled = useSettled(JSON.stringify(body));
  return useQuery({
    queryKey: ['estimate', address, settled],
    queryFn: ({ signal }) => request<EstimateView>(address, { method: 'POST', body: JSON.parse(settled), signal }),
    placeholderData: keepPreviousData,
  });
}
