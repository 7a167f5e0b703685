import { hash } from 'node:crypto';
import type { LiveAnswer, LiveSettings } from '#contracts';
import { DAY_MS } from '#rules';
import type { Watch } from '../queries.ts';

/**
 * An answer's key, and whether it is in the sample. Both follow from its id alone, so neither feedback nor sending it
 * again can move it into a rate or out of one. The id itself may hold personal data, and is stored only masked.
 */
export function sampled(seed: string, id: string, share: number): { key: string; isSampled: boolean } {
  const digest = hash('sha256', `${seed} ${id}`);
  // A UUID of version 8, which leaves its other bits to us.
  const key = digest.replace(/^(.{8})(.{4})(.{3})(.{3})(.{12}).*/, '$1-$2-8$3-8$4-$5');
  return { key, isSampled: parseInt(digest.slice(-12), 16) / 2 ** 48 < share };
}

/**
 * Feedback may come for an answer that a smaller share passed over, and must not bring it into the rate. Where it does
 * not say when the answer was given, that is assumed for a day after the share was raised.
 */
export function shareFor({ feedback, at }: LiveAnswer, { shareRaised }: Watch, { share }: LiveSettings): number {
  if (!feedback || !shareRaised) return share;
  const givenAt = at ? Date.parse(at) : Date.now() - DAY_MS;
  return givenAt < shareRaised.at ? Math.min(share, shareRaised.from) : share;
}
