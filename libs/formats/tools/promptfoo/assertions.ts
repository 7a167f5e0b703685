import type { Analysis } from '../../analysis.ts';
import { isRecord } from '../../cases/entry.ts';
import type { Checks, DropReason } from '../../columns/checks.ts';
import type { RowCase } from '../../columns/row.ts';
import { startingWithAny } from '../../columns/text-patterns.ts';
import { isAbsent, listOf, textOf } from '../../columns/values.ts';
import { readDocument } from '../../documents/document.ts';
import { fromJavaScript } from '../javascript-pattern.ts';
import { itemsInList } from './cell.ts';
import { OF_TOOLS } from './trajectory.ts';
import { resolve, Unresolved } from './variables.ts';

type Converter = (checks: Checks, value: unknown, threshold: unknown) => DropReason | undefined;

const CODE = /^(not-)?(javascript|python|ruby|webhook)$/;
const DRAFT_7 = 'http://json-schema.org/draft-07/schema#';
const DEFAULT_EDITS = 5;

/** Any other key changes what is checked, or how. `column` and `cell` are ours, and say where in a table it stood. */
const HARMLESS_KEYS = new Set(['type', 'value', 'threshold', 'weight', 'metric', 'provider', 'column', 'cell']);

const isText = (value: unknown): boolean => !isAbsent(value) && typeof value !== 'object';

const ofText =
  (keep: (checks: Checks, text: string, threshold: unknown) => DropReason | undefined): Converter =>
  (checks, value, threshold) =>
    isText(value) ? keep(checks, textOf(value), threshold) : 'value';

const ofList =
  (keep: (checks: Checks, texts: string[]) => DropReason | undefined): Converter =>
  (checks, value) => {
    const items: unknown = typeof value === 'string' ? itemsInList(value) : value;
    return Array.isArray(items) && items.length > 0 && items.every(isText) ? keep(checks, items.map(textOf)) : 'value';
  };

const searches = (i: '' | 'i'): [string, Converter][] => {
  const caseSensitive = i === '';
  const each = (kind: 'contains' | 'excludes'): Converter =>
    ofList((checks, texts) => texts.map((text) => checks.search(kind, text, caseSensitive)).find(Boolean));
  return [
    [`${i}contains`, ofText((checks, text) => checks.search('contains', text, caseSensitive))],
    [`not-${i}contains`, ofText((checks, text) => checks.search('excludes', text, caseSensitive))],
    [`${i}contains-all`, each('contains')],
    [`not-${i}contains-any`, each('excludes')],
    [`${i}contains-any`, ofList((checks, texts) => checks.containsAny(texts, caseSensitive))],
  ];
};

const equals: Converter = (checks, value) => {
  if (isAbsent(value)) return 'value';
  return typeof value === 'object' ? checks.json({ const: value }) : checks.set({ equals: [textOf(value)] });
};

const patterns = (type: string, patternOf: (text: string) => string | undefined): [string, Converter][] => {
  const withPattern = (keep: (checks: Checks, pattern: string) => DropReason | undefined): Converter =>
    ofText((checks, text) => {
      const pattern = patternOf(text);
      return pattern ? keep(checks, pattern) : 'value';
    });
  return [
    [type, withPattern((checks, pattern) => checks.set({ pattern }))],
    [`not-${type}`, withPattern((checks, pattern) => checks.append('notPattern', pattern))],
  ];
};

const levenshtein = ofText((checks, text, edits = DEFAULT_EDITS) =>
  typeof edits === 'number' && edits >= 0
    ? checks.set({ editDistance: { to: [text], max: Math.floor(edits) } })
    : 'value',
);

const isJson: Converter = (checks, value) => {
  if (isAbsent(value)) return checks.json({ type: ['object', 'array'] });
  const read = typeof value === 'string' ? readDocument(Buffer.from(value)) : { ok: true, value };
  const schema = 'value' in read ? read.value : undefined;
  // In our patterns, \w and \b know more letters.
  return isRecord(schema) && !/\\\\[wWb]/.test(textOf(schema)) ? checks.json({ $schema: DRAFT_7, ...schema }) : 'value';
};

/** The threshold is in milliseconds. */
const latency: Converter = (checks, _, ms) =>
  typeof ms === 'number' && ms >= 1 ? checks.set({ maxSeconds: ms / 1000 }) : 'value';

const criterion = ofText((checks, text) => checks.append('criteria', text));
const reference = ofText((checks, text) => checks.set({ reference: text }));

const OF_TEXT = new Map<string, Converter>([
  ...searches(''),
  ...searches('i'),
  ['equals', equals],
  ...patterns('starts-with', (text) => startingWithAny([text])),
  ...patterns('regex', (source) => fromJavaScript(source)),
  ['levenshtein', levenshtein],
  ['is-json', isJson],
  ['latency', latency],
]);

const JUDGED = new Map<string, Converter>([
  ['llm-rubric', criterion],
  ['model-graded-closedqa', criterion],
  [
    'g-eval',
    (checks, value) =>
      listOf(value)
        .map((each) => criterion(checks, each, undefined))
        .find(Boolean) ?? (isAbsent(value) ? 'value' : undefined),
  ],
  ['context-faithfulness', (checks) => checks.set({ faithful: true })],
  ['factuality', reference],
  ['model-graded-factuality', reference],
  ['is-refusal', (checks) => checks.set({ refuses: true })],
  ['not-is-refusal', (checks) => checks.set({ refuses: false })],
]);

/** Adds an assertion to the case's checks, or lists it as dropped. */
export function keepAssertion(
  assertion: unknown,
  row: RowCase,
  variables: Map<string, unknown>,
  analysis: Analysis,
): void {
  if (isRecord(assertion) && '$ref' in assertion) return row.drop('ref', assertion.$ref);
  if (!isRecord(assertion) || typeof assertion.type !== 'string') return row.drop('kind', assertion);
  const { type, value, threshold, weight, cell } = assertion;
  const column = typeof assertion.column === 'string' ? assertion.column : undefined;
  const drop = (
    dropReason: DropReason,
    what: unknown = cell ?? (isAbsent(value) ? type : `${type}: ${textOf(value)}`),
  ): void => row.drop(dropReason, what, column);

  if (weight === 0) return drop('weight');
  if (type === 'assert-set') {
    if (threshold != null) drop('threshold', threshold);
    for (const inner of listOf(assertion.assert)) keepAssertion(inner, row, variables, analysis);
    return;
  }
  const keep = OF_TEXT.get(type) ?? JUDGED.get(type) ?? OF_TOOLS.get(type);
  if (!keep) return drop(CODE.test(type) ? 'code' : 'kind');
  const otherKey = Object.keys(assertion).find((key) => !HARMLESS_KEYS.has(key));
  if (otherKey) return drop(/transform/i.test(otherKey) ? 'code' : 'kind', `${type}, ${otherKey}`);

  try {
    const dropReason = keep(row.checks, resolve(value, variables, analysis), threshold ?? undefined);
    if (dropReason) return drop(dropReason);
  } catch (error) {
    if (error instanceof Unresolved) return drop(error.dropReason);
    throw error;
  }
  if (type === 'latency') return;
  // Faithfulness must have a threshold there. Demanding every claim can only be stricter, so nothing is lost.
  if (type === 'context-faithfulness')
    return analysis.warnings.addOnce({ code: 'files.warning.every-claim', at: row.at });
  if (JUDGED.has(type) && threshold) drop('threshold', threshold);
  const difference = JUDGED.has(type) ? 'our-judge' : OF_TOOLS.has(type) ? 'tools' : 'spacing';
  analysis.warnings.addOnce({ code: `files.warning.${difference}`, at: row.at });
}
