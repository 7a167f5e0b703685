import type { Case, Expected, Step } from '#contracts';
import type { Message } from '#i18n';
import { describePause, describeReply, describeTools, excerpt, saidIn } from '#rules';
import { JSON_TEXT } from '../../../shared/spec-form/notations.ts';
import type { Text } from '../../../shared/text.ts';
import { originFacts } from './origin.tsx';

export const KNOWN_LANGUAGES = ['nb', 'nn', 'en'] as const;

/** The expectations that subject experts write most, which are shown first. */
const FIRST: (keyof Expected)[] = ['criteria', 'reference', 'equals', 'contains', 'excludes', 'refuses'];

/** One part of a case, in words. Its label is unique within the case. */
export interface Fact {
  label: string;
  values: string[];
}

export function factsOf(
  text: Text,
  { steps, setup, context, type, split, language, tags, group, variant, notes, origin }: Case,
): Fact[] {
  const stepFacts = steps.flatMap((step, index) =>
    [saidFact(text, step), ...expectationFacts(text, step.expected)].map(({ label, values }) => ({
      label: index > 0 ? text('portalTestSets.case.in-step', { label, step: index + 1 }) : label,
      values,
    })),
  );
  const about = [
    ['type', type && text(`portalTestSets.type.${type}`)],
    ['setup', setup && JSON_TEXT.write(setup)],
    ['tags', tags.join(', ')],
    ['group', group],
    ['variant', variant && text('variants.kind', { variant })],
    ['language', language && languageName(text, language)],
    ['split', text(`portalTestSets.split.${split}`)],
    ['notes', notes],
  ] as const;
  return [
    ...stepFacts,
    ...(context ? [{ label: text('portalTestSets.case.context'), values: context }] : []),
    ...about.flatMap(([name, value]) => (value ? { label: text(`portalTestSets.case.${name}`), values: [value] } : [])),
    ...originFacts(text, origin),
  ];
}

export function saidFact(
  text: Text,
  { input, reply, newSession }: Omit<Step, 'expected'>,
): Fact & { values: [string] } {
  if (reply) return { label: text('portalTestSets.case.reply'), values: [inWords(text, describeReply(reply))] };
  const label = text(newSession ? 'portalTestSets.case.new-session' : 'portalTestSets.case.input');
  return { label, values: [saidIn({ input }, { indent: 2 })] };
}

export function expectationFacts(text: Text, expected: Expected): Fact[] {
  const keys = new Set([...FIRST, ...(Object.keys(expected) as (keyof Expected)[])]);
  return [...keys].flatMap((key) => {
    if (key === 'tools')
      return describeTools(expected.tools ?? {}).map(({ label, values }) => ({ label: inWords(text, label), values }));
    const value = expected[key];
    if (value === undefined) return [];
    if (key === 'refuses' && !value)
      return { label: text('portalTestSets.case.must-answer'), values: [text('portalTestSets.case.yes')] };
    const label = text(`portalTestSets.expected.${key}`);
    if (key === 'pause' && expected.pause)
      return { label, values: [inWords(text, describePause(expected.pause === true ? {} : expected.pause))] };
    if (key === 'faithful' && value === 'input') return { label, values: [text('portalTestSets.faithful.input')] };
    if (typeof value === 'boolean')
      return { label, values: [text(value ? 'portalTestSets.case.yes' : 'portalTestSets.case.no')] };
    const overlooked =
      key === 'normalize' && expected.normalize?.map((each) => text(`portalTestSets.normalize.${each}`));
    return {
      label,
      values:
        overlooked || (Array.isArray(value) ? value : [typeof value === 'string' ? value : JSON_TEXT.write(value)]),
    };
  });
}

function inWords(text: Text, { code, params }: Message): string {
  return text(code, params);
}

export function languageName(text: Text, code: string): string {
  const known = KNOWN_LANGUAGES.find((each) => each === code);
  return known ? text(`portalTestSets.language.${known}`) : code;
}

/** The start of the first question, which names the case to a reader. */
export function openingOf({ steps }: Case): string {
  return excerpt(saidIn(steps[0] ?? {}));
}
