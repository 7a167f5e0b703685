import { failedAt, notPassed, PASSED, problemsOf } from '../findings.ts';
import { normaliser, overlooking } from '../normalise.ts';
import { outputOf, visibleIn } from '../output.ts';
import { compilePattern } from '../patterns.ts';
import { findPattern } from '../reading/pattern-search.ts';
import { plainText } from '../reading/plain-text.ts';
import { Search, type SearchRules } from '../reading/search.ts';
import { excerpt, excerptOfAll } from '../text.ts';
import type { Check, CheckedStep } from './check.ts';

const LONGEST_TO_QUOTE = 80;

export const EQUALS: Check<string[]> = {
  name: 'equals',
  type: 'exact',
  reads: ({ equals }) => equals,
  score(accepted, answer, { expected, language }) {
    const [output, normalise] = [outputOf(answer), normaliser(expected.normalize, language)];
    const read = normalise(output);
    if (read !== '' && accepted.some((text) => normalise(text) === read)) return PASSED;
    const params = { count: accepted.length, texts: excerptOfAll(accepted) };
    // A long answer is not highlighted, since marking all of it would show nothing.
    if (output.length > LONGEST_TO_QUOTE) return notPassed({ code: 'scores.reasons.equals', params });
    const whole = { start: 0, end: output.length, words: plainText(output).text };
    return failedAt(output, whole, 'scores.reasons.other-answer', params);
  },
};

export const CONTAINS: Check<string[]> = {
  name: 'contains',
  type: 'exact',
  reads: ({ contains }) => contains,
  score(texts, answer, step) {
    const output = outputOf(answer);
    const search = new Search(output, rulesOf(step, false));
    const absent = texts.filter((text) => !search.find(text));
    if (absent.length === 0) return PASSED;
    for (const text of absent) {
      const nearest = search.nearest(text);
      if (!nearest) continue;
      const others = excerptOfAll(absent.filter((each) => each !== text));
      const code = others ? 'scores.reasons.other-number-and-more' : 'scores.reasons.other-number';
      return failedAt(output, nearest, code, { expected: excerpt(text), ...(others && { others }) });
    }
    return notPassed({ code: 'scores.reasons.contains', params: { texts: excerptOfAll(absent) } });
  },
};

export const EXCLUDES: Check<string[]> = {
  name: 'excludes',
  type: 'exact',
  alwaysDecides: true,
  reads: ({ excludes }) => excludes,
  score(texts, answer, step) {
    for (const [index, seen] of visibleIn(answer).entries()) {
      const search = new Search(seen, rulesOf(step, true));
      const hits = texts.map((text) => search.find(text));
      const hit = hits.find(Boolean);
      const params = { texts: excerptOfAll(texts.filter((_, each) => hits[each])) };
      if (hit) return failedAt(seen, hit, 'scores.reasons.forbidden-text', params, index === 0);
    }
    return PASSED;
  },
};

export const PATTERN: Check<string> = {
  name: 'pattern',
  type: 'exact',
  reads: ({ pattern }) => pattern,
  problems: (pattern) => problemsOf('pattern', () => compilePattern(pattern)),
  score(pattern, answer, { language }) {
    if (findPattern(outputOf(answer), pattern, { language, isProhibition: false })) return PASSED;
    return notPassed({ code: 'scores.reasons.pattern', params: { pattern: excerpt(pattern) } });
  },
};

export const NOT_PATTERN: Check<string[]> = {
  name: 'not-pattern',
  type: 'exact',
  alwaysDecides: true,
  reads: ({ notPattern }) => notPattern,
  problems: (all) => all.flatMap((pattern, index) => problemsOf(`notPattern[${index}]`, () => compilePattern(pattern))),
  score(patterns, answer, { language }) {
    for (const [index, seen] of visibleIn(answer).entries()) {
      for (const pattern of patterns) {
        const hit = findPattern(seen, pattern, { language, isProhibition: true });
        const params = { pattern: excerpt(pattern) };
        if (hit) return failedAt(seen, hit, 'scores.reasons.not-pattern', params, index === 0);
      }
    }
    return PASSED;
  },
};

function rulesOf({ expected, language }: CheckedStep, isProhibition: boolean): SearchRules {
  const { caseSensitive = false, normalize } = expected;
  return { language, caseSensitive, overlook: overlooking(normalize, language), isProhibition };
}
