import type { Decision } from '#contracts';
import type { Message } from '#i18n';

/** Results under a hash that the spec no longer resolves to speak of behaviour that cannot be had, so they pass nothing. */
export function withObstacle<Decided extends Pick<Decision, 'verdict' | 'reason'>>(
  decided: Decided,
  obstacle: Message | undefined,
): Decided {
  return obstacle && decided.verdict !== 'fail' ? { ...decided, verdict: 'inconclusive', reason: obstacle } : decided;
}
