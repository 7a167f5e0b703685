import type { Case } from '#contracts';
import { groupKey } from '#rules';
import { isRecord, type PlacedCase } from './entry.ts';
import { asIs, text } from './forms.ts';
import { isConversation } from './short-forms.ts';

/** Lets a variant in a file leave out what it shares with the last original of its group above it. */
export class Originals {
  private readonly cases: Case[] = [];
  private readonly lastIn = new Map<string, Case>();

  add(testCase: Case): void {
    if (!testCase.variant) this.cases.push(testCase);
  }

  filledIn(entry: PlacedCase): PlacedCase {
    const { written } = entry;
    if (!isRecord(written) || !asIs(written.variant) || isConversation(written) || hasValues(written.expected))
      return entry;
    const original = this.find(String(text(written.group)));
    if (original?.steps.length !== 1) return entry;
    const { type, tags, setup, context, steps } = original;
    const own = Object.entries(written).filter(([, value]) => hasValues(value));
    return {
      ...entry,
      written: { type, tags, setup, context, ...Object.fromEntries(own), expected: steps[0]?.expected },
    };
  }

  /** They are indexed only now, since most files have no variants. */
  private find(group: string): Case | undefined {
    for (const each of this.cases.splice(0)) this.lastIn.set(groupKey(each.group ?? each.id), each);
    return this.lastIn.get(groupKey(group));
  }
}

function hasValues(value: unknown): boolean {
  return isRecord(value) ? Object.values(value).some((each) => asIs(each) !== undefined) : asIs(value) !== undefined;
}
