import { z } from 'zod';
import { MaxCost } from '#contracts';

/** `50`, `50NOK` or `none`. */
export const MaxCostOption = z
  .string()
  .regex(/^(none|\d{1,12}(\.\d+)? ?([a-z]{3})?)$/i, 'input.amount')
  .transform((typed): MaxCost | null =>
    /^none$/i.test(typed)
      ? null
      : { amount: Number.parseFloat(typed), currency: /[a-z]+/i.exec(typed)?.[0].toUpperCase() },
  );

export const RunCapOption = MaxCostOption.pipe(MaxCost.nullable()).optional();
