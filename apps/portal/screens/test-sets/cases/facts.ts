import type { Case, Expected, Input } from '#contracts';
import type { Text } from '../../../shared/text.ts';

export const KNOWN_LANGUAGES = ['nb', 'nn', 'en'] as const;

const EXCERPT_LENGTH = 200;

/** What a subject expert writes. The other expectations follow these. */
const FIRST: (keyof Expected)[] = ['criteria', 'reference', 'equals', 'contains', 'excludes', 'refuses'];

/** One part of a case, in words. Its label is its own within the case. */
export interface Fact {
  label: string;
  values: string[];
}

export function factsOf(text: Text, { steps, type, split, language, tags, notes }: Case): Fact[] {
  const stepFacts = steps.flatMap(({ input, reply, expected }, index) =>
    [
      { label: text('portalTestSets.case.input'), values: [asText(input ?? reply ?? '')] },
      ...expectationsOf(text, expected),
    ].map(({ label, values }) => ({
      label: index > 0 ? text('portalTestSets.case.in-step', { label, step: index + 1 }) : label,
      values,
    })),
  );
  const about = [
    ['type', type && text(`portalTestSets.type.${type}`)],
    ['tags', tags.join(', ')],
    ['language', language && languageName(text, language)],
    ['split', text(`portalTestSets.split.${split}`)],
    ['notes', notes],
  ] as const;
  return [
    ...stepFacts,
    ...about.flatMap(([name, value]) => (value ? { label: text(`portalTestSets.case.${name}`), values: [value] } : [])),
  ];
}

export function expectationsOf(text: Text, expected: Expected): Fact[] {
  const keys = new Set([...FIRST, ...(Object.keys(expected) as (keyof Expected)[])]);
  return [...keys].flatMap((key) => {
    const value = expected[key];
    if (value === undefined) return [];
    if (key === 'refuses' && !value)
      return { label: text('portalTestSets.case.must-answer'), values: [text('portalTestSets.case.yes')] };
    const label = text(`portalTestSets.expected.${key}`);
    if (typeof value === 'boolean')
      return { label, values: [text(value ? 'portalTestSets.case.yes' : 'portalTestSets.case.no')] };
    const overlooked =
      key === 'normalize' && expected.normalize?.map((each) => text(`portalTestSets.normalize.${each}`));
    return { label, values: overlooked || (Array.isArray(value) ? value : [asText(value)]) };
  });
}

export function languageName(text: Text, code: string): string {
  const known = KNOWN_LANGUAGES.find((each) => each === code);
  return known ? text(`portalTestSets.language.${known}`) : code;
}

/** The start of the first question, which names the case to a reader. */
export function openingOf({ steps }: Case): string {
  return excerpt(asText(steps[0]?.input ?? ''));
}

export function excerpt(whole: string): string {
  const start = whole.length > EXCERPT_LENGTH ? `${whole.slice(0, EXCERPT_LENGTH).replace(/\p{Cs}$/u, '')}…` : whole;
  return start.replaceAll(/\s+/g, ' ');
}

function asText(value: Input | number): string {
  return typeof value === 'string' ? value : JSON.stringify(value, null, 2);
}
