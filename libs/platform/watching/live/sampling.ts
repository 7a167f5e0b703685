import { hash } from 'node:crypto';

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
