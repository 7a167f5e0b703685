import type { Case } from '#contracts';
import type { Message, Place } from '#i18n';
import { sentKey } from '#rules';

const MOST_LISTED = 10;

/** Warns about the cases in a file that send the same as an earlier one. */
export class Copies {
  private readonly seen = new Map<string, { at: Place; count: number }>();

  add(testCase: Case, at: Place): void {
    // A variant in lower case sends the same as its original, and is meant to.
    const key = `${testCase.variant} ${sentKey(testCase)}`;
    const first = this.seen.get(key);
    if (first) first.count++;
    else this.seen.set(key, { at, count: 0 });
  }

  warnings(): Message[] {
    const copied = [...this.seen.values()].filter(({ count }) => count > 0);
    const listed = copied
      .slice(0, MOST_LISTED)
      .map(({ at, count }): Message => ({ code: 'files.warning.copies', params: { count }, at }));
    const count = copied.length - listed.length;
    return count > 0 ? [...listed, { code: 'files.warning.more-copies', params: { count } }] : listed;
  }
}
