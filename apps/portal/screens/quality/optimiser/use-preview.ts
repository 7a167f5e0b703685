import { keepPreviousData, useQuery, type UseQueryResult } from '@tanstack/react-query';
import type { NewOptimisation, OptimisationPreview } from '#contracts';
import { request } from '../../../shared/api/client.ts';
import { useTenantAddress } from '../../../shared/api/hooks.ts';
import { useSettled } from '../../../shared/state/use-settled.ts';

export function usePreview(service: string, asked: NewOptimisation): UseQueryResult<OptimisationPreview> {
  const address = useTenantAddress()('/services/:service/optimisation-previews', { service });
  const body = useSettled(JSON.stringify(asked));
  return useQuery<OptimisationPreview>({
    queryKey: ['optimisation-preview', address, body],
    queryFn: ({ signal }) => request(address, { method: 'POST', body: JSON.parse(body), signal }),
    placeholderData: keepPreviousData,
  });
}
