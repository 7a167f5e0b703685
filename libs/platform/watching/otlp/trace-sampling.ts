import { sha256 } from '../../setup/index.ts';
import { sampled } from '../live/sampling.ts';

/**
 * A question or a passage comes before its answer, and must not be stored unless that will be in the sample. All that
 * they share is the trace, so it is whole traces that are drawn.
 */
export function isTraceSampled(seed: string, trace: string, share: number): boolean {
  return sampled(seed, trace, share).isSampled;
}

/** The intake draws by id, and must not draw again. So an answer gets the first of a fixed row of ids that it keeps. */
export function idInSample(seed: string, { trace, id }: { trace: string; id: string }, share: number): string {
  for (let tries = 0; ; tries++) {
    // In letters, since eight digits in a row would be masked as a phone number.
    const letters = sha256(`${id} ${tries}`).replace(/\d/g, (digit) => 'ghijklmnop'.charAt(Number(digit)));
    const candidate = `${trace}-${letters.slice(0, 16)}`;
    if (sampled(seed, candidate, share).isSampled) return candidate;
  }
}
