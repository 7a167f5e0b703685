import type { Caller } from '../access/index.ts';

/** Who starts a matrix's runs. The caps are kept whether or not that person may see them. */
export function starter({ tenant, actor, language, reason }: Omit<Caller, 'permissions'>): Caller {
  return { tenant, actor, language, reason, permissions: ['run', 'view-usage'] };
}
