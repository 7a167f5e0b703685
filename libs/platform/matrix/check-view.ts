import type { CheckObstacle, ModelCheckSummary, ModelCheckView, Reason } from '#contracts';
import type { Message } from '#i18n';
import { summariseUsage } from '#rules';
import { type Caller, may, reasonFor } from '../access/index.ts';
import type { CheckStanding } from './check-reader.ts';
import type { ModelCheckRow } from './entities.ts';

export function checkSummary({ id, candidate, current, startedBy, createdAt }: ModelCheckRow): ModelCheckSummary {
  return { id, candidate, current, startedBy, createdAt: createdAt.toISOString() };
}

export function checkView(caller: Caller, check: ModelCheckRow, standing: CheckStanding): ModelCheckView {
  const { spent, services, ...rest } = standing;
  const { candidate, current } = check;
  const allHold: Message = { code: 'matrix.check.holds', params: { candidate, current, count: services.length } };
  return {
    ...checkSummary(check),
    ...rest,
    services: services.map((each) => ({ ...each, obstacle: obstacleFor(caller, each.obstacle) })),
    ...(may(caller, 'view-usage') && { costs: summariseUsage(spent).costs }),
    conclusion: reasonFor(caller, objectionsIn(check, standing)[0] ?? allHold),
  };
}

/** Why a check does not show that the candidate holds, worst first. */
export function objectionsIn({ candidate, current }: ModelCheckRow, { totals, services }: CheckStanding): Message[] {
  if (services.length === 0) return [{ code: 'matrix.check.unused', params: { current } }];
  return (['regresses', 'running', 'inconclusive', 'untested'] as const)
    .filter((verdict) => totals[verdict] > 0)
    .map((verdict) => ({ code: `matrix.check.${verdict}`, params: { candidate, current, count: totals[verdict] } }));
}

export function obstacleFor(caller: Caller, code: CheckObstacle | undefined): Reason | null {
  return code ? { ...reasonFor(caller, { code: `matrix.obstacle.${code}` }), code } : null;
}
