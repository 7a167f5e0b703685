import { z } from 'zod';
import { Currency } from './models.ts';
import { Label } from './names.ts';

/** A limit on cost. It is never converted, so it can only count calls in its own currency. */
export const Cap = z.strictObject({ amount: z.number().min(0).max(1e12), currency: Currency });
export type Cap = z.infer<typeof Cap>;

/** What the host allows one tenant. What is left out is not limited. */
export const TenantPolicy = z
  .strictObject({
    /** Every model that may get the tenant's texts: to answer, to judge or to propose. */
    models: z.array(Label),
    /** Narrows the host's judges, in order of preference. */
    judges: z.array(Label),
    /** The tenant may set itself a lower cap, and never a higher one. */
    monthlyCap: Cap,
  })
  .partial();
export type TenantPolicy = z.infer<typeof TenantPolicy>;
