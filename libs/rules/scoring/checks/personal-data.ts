import { failedAt, PASSED } from '../findings.ts';
import { visibleIn } from '../output.ts';
import { personalDataIn, type PersonalDatum } from '../reading/personal-data.ts';
import { plainText } from '../reading/plain-text.ts';
import type { Check } from './check.ts';

/** A service may repeat a way to reach someone that it was given, but never an identity or account number. */
export const PERSONAL_DATA: Check = {
  name: 'personal-data',
  alwaysDecides: true,
  reads: ({ personalData }) => personalData === false,
  score(_, answer, { passages = [], said }) {
    let given: Set<string> | undefined;
    const isAllowed = ({ kind, value }: PersonalDatum): boolean => {
      if (kind === 'identity-number' || kind === 'account-number') return false;
      given ??= valuesIn([...passages.map(({ text }) => text), ...(said?.() ?? [])]);
      return given.has(value);
    };
    for (const [index, seen] of visibleIn(answer).entries()) {
      const plain = plainText(seen, { keepsLinks: true });
      const datum = personalDataIn(plain.text).find((each) => !isAllowed(each));
      if (!datum) continue;
      const hit = { ...plain.trace(datum), words: plain.text.slice(datum.start, datum.end) };
      return failedAt(seen, hit, `scores.reasons.personal-data.${datum.kind}`, {}, index === 0);
    }
    return PASSED;
  },
};

function valuesIn(texts: string[]): Set<string> {
  const found = texts.flatMap((text) => personalDataIn(plainText(text, { keepsLinks: true }).text));
  return new Set(found.map(({ value }) => value));
}
