import type { ColumnMeaning } from '#contracts';
import type { Place } from '#i18n';
import type { Analysis } from '../../analysis.ts';
import { type Entry, isRecord, PASSED_OVER, type PlacedCase } from '../../cases/entry.ts';
import { checkStorable } from '../../cases/storable.ts';
import type { Field } from '../../columns/columns.ts';
import { meaningOf } from '../../columns/headings.ts';
import { RowCase, type RowContext } from '../../columns/row.ts';
import { excerptOf, isAbsent, listOf, textOf } from '../../columns/values.ts';
import type { Envelope } from '../../documents/envelope.ts';
import { type Layout, metadataMeaning, spread } from '../layout.ts';
import { keepAssertion } from './assertions.ts';
import { withReferencesFilled } from './references.ts';
import { combination, countCombinations, resolve, Unresolved } from './variables.ts';

type Test = Record<string, unknown>;

const MOST_COMBINATIONS = 1000;
const DESCRIPTION = '__description';

/** The keys that are read here, or that only say how to run a test. Any other key is reported as dropped. */
const KNOWN_KEYS = new Set([
  'description',
  'vars',
  'assert',
  'threshold',
  'metadata',
  'options',
  'provider',
  'providers',
  'prompts',
  'providerOutput',
]);
const KNOWN_OPTIONS = new Set([
  'provider',
  'repeat',
  'runSerially',
  'disableVarExpansion',
  'disableDefaultAsserts',
  'disableConversationVar',
]);

const fieldsOf = (value: unknown): Test => (isRecord(value) ? value : {});
const isOn = (option: unknown): boolean => option === true || option === 'true';

/** The prompt is not in the tests, so a variable is taken for the input only if it is alone, or is named as one. Its checks of retrieval read `context`. */
export function guessAmong(variables: string[]): (name: string) => ColumnMeaning | undefined {
  const asked = variables.length > 1 ? variables.filter((name) => name !== 'context') : variables;
  return (name) => {
    if (name === DESCRIPTION) return 'notes';
    const isInput = (asked.length === 1 && name === asked[0]) || meaningOf(name) === 'input';
    return metadataMeaning(name) ?? (isInput ? 'input' : name === 'context' ? 'context' : undefined);
  };
}

export function promptfooTests(first: unknown, defaults: Test = {}): Layout {
  const defaultsLength = textOf(defaults).length;
  return {
    format: 'promptfoo',
    guess: guessAmong(Object.keys({ ...fieldsOf(defaults.vars), ...fieldsOf(fieldsOf(first).vars) })),
    readOther(written, at, { analysis }) {
      if (typeof written !== 'string') return { written, at };
      analysis.dropped.add({ code: 'files.dropped.path', params: { what: excerptOf(written) }, at });
      return PASSED_OVER;
    },
    read(test, at, setting) {
      setting.analysis.grow('copies', defaultsLength);
      return readTest(withDefaults(test, defaults), at, setting);
    },
  };
}

/** The layout of the tests in a configuration file. Reports each other part of the file as a warning or as dropped. */
export function promptfooConfiguration(
  { envelope, lineOf }: Envelope,
  tests: PlacedCase[],
  analysis: Analysis,
): Layout {
  const { problems, dropped, warnings, limits } = analysis;
  const { defaultTest, scenarios, extensions, prompts, providers } = fieldsOf(envelope);
  const unread = { scenarios, extensions, defaultTest: isRecord(defaultTest) ? undefined : defaultTest };
  for (const [what, value] of Object.entries(unread)) {
    if (!isAbsent(value)) dropped.add({ code: 'files.dropped.part', params: { what }, at: { line: lineOf(what) } });
  }
  if (prompts ?? providers) warnings.addOnce({ code: 'files.warning.prompts' });
  const { problem } = checkStorable(defaultTest, limits);
  if (problem) problems.add({ ...problem, at: { line: lineOf('defaultTest') } });

  const filled = (test: unknown): Test => fieldsOf(withReferencesFilled(test, envelope, analysis));
  const first = tests.find(({ written }) => isRecord(written) && !checkStorable(written, limits).problem)?.written;
  const layout = promptfooTests(filled(first), problem ? {} : filled(defaultTest));
  return { ...layout, read: (test, at, setting) => layout.read(filled(test), at, setting) };
}

function withDefaults(test: Test, defaults: Test): Test {
  const merged = (key: string): unknown =>
    isRecord(test[key] ?? {}) && isRecord(defaults[key] ?? {})
      ? { ...fieldsOf(defaults[key]), ...fieldsOf(test[key]) }
      : (test[key] ?? defaults[key]);
  const shared = isOn(fieldsOf(test.options).disableDefaultAsserts) ? [] : listOf(defaults.assert);
  const assert = [...shared, ...listOf(test.assert)];
  return {
    ...defaults,
    ...test,
    vars: merged('vars'),
    metadata: merged('metadata'),
    options: merged('options'),
    assert,
  };
}

export function* readTest(test: Test, at: Place, setting: RowContext): Generator<Entry, void, void> {
  const { analysis } = setting;
  if (!isRecord(test.vars)) return yield leftOut(test.vars, 'path', at, analysis);
  if (test.provider ?? test.providers ?? test.prompts) analysis.warnings.addOnce({ code: 'files.warning.prompts' });
  if (test.providerOutput != null) analysis.warnings.addOnce({ code: 'files.warning.ready-answer', at });

  const variables = Object.entries(test.vars);
  if (isOn(fieldsOf(test.options).disableVarExpansion)) return yield caseOf(test, variables, at, setting);
  const count = countCombinations(variables);
  if (count > MOST_COMBINATIONS)
    return yield { problems: [{ code: 'files.too-many-combinations', params: { max: MOST_COMBINATIONS }, at }] };
  if (count > 1) {
    const copied = { ...test, vars: combination(variables, 0) };
    analysis.grow('copies', (count - 1) * textOf(copied).length);
    analysis.warnings.add({ code: 'files.warning.multiplied', params: { cases: count }, at });
  }
  for (let number = 0; number < count; number++) yield caseOf(test, combination(variables, number), at, setting);
}

function caseOf(test: Test, written: Field[], at: Place, setting: RowContext): Entry {
  const { analysis, columns } = setting;
  const variables = new Map(written);
  const fields: Field[] = [];
  for (const [name, value] of written) {
    const { meaning } = columns.declare(name).column;
    try {
      fields.push([name, meaning && meaning !== 'ignore' ? resolve(value, variables, analysis) : value]);
    } catch (error) {
      if (error instanceof Unresolved)
        return leftOut(value, error.dropReason === 'path' ? 'path' : 'template', at, analysis);
      throw error;
    }
  }
  if (!isAbsent(test.description)) fields.push([DESCRIPTION, test.description]);

  const row = new RowCase([...fields, ...spread('metadata', test.metadata)], at, setting);
  for (const assertion of listOf(test.assert)) keepAssertion(assertion, row, variables, analysis);
  if (variables.has('context') && columns.meaningOf('context') === 'context')
    analysis.warnings.addOnce({ code: 'files.warning.context-not-sent' });
  if (test.threshold != null) row.drop('threshold', test.threshold);
  const parts = [
    ...Object.entries(test).filter(([key]) => !KNOWN_KEYS.has(key)),
    ...Object.entries(fieldsOf(test.options)).filter(([key]) => !KNOWN_OPTIONS.has(key)),
  ];
  for (const [key, value] of parts)
    if (!isAbsent(value)) row.drop(/transform|function/i.test(key) ? 'code' : 'part', key);
  return row.entry();
}

function leftOut(variable: unknown, why: 'path' | 'template', at: Place, { dropped }: Analysis): Entry {
  dropped.add({ code: `files.dropped.${why}`, params: { what: excerptOf(variable) }, at });
  dropped.add({ code: 'files.dropped.input', at });
  return PASSED_OVER;
}
