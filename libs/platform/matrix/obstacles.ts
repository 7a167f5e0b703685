import type { CheckObstacle } from '#contracts';
import type { Message } from '#i18n';

const OBSTACLE_BY_CODE: [RegExp, CheckObstacle][] = [
  [/not-permitted$/, 'not-permitted'],
  [/^matrix\.cannot-swap$/, 'cannot-swap'],
  [/^runs\.refusal\.no-test-sets$/, 'no-test-set'],
  [/^judging\./, 'no-judge'],
  [/^spending\.refusal\.|^matrix\.stopped-by-cap$/, 'cap'],
  [/^matrix\.other-model$/, 'other-model'],
  [/^matrix\.unfinished$/, 'unfinished'],
];

/** All that an operator learns of a tenant's reasons, whose parameters may quote a spec or a service's own words. */
export function obstacleIn(reasons: Message[]): CheckObstacle {
  return OBSTACLE_BY_CODE.find(([pattern]) => reasons.some(({ code }) => pattern.test(code)))?.[1] ?? 'cannot-run';
}
