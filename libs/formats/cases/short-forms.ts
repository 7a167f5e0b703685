import { isRecord } from './entry.ts';
import { languageNamed, normalisationNamed, splitNamed, truthNamed, typeNamed } from './words.ts';

/** Gives a value in its stored form, or undefined if it is absent. What it cannot read is left for the schema to refuse. */
type Form = (value: unknown) => unknown;

const asIs: Form = (value) => (value == null || (typeof value === 'string' && !value.trim()) ? undefined : value);

const text: Form = (value) => (typeof value === 'number' || typeof value === 'boolean' ? String(value) : asIs(value));

const word =
  (read: (word: string) => unknown): Form =>
  (value) => {
    const written = text(value);
    return typeof written === 'string' ? (read(written.trim()) ?? written) : written;
  };

const truth = word((written) => {
  const named = truthNamed(written);
  return named && named === 'true';
});

const listOf =
  (item: Form): Form =>
  (value) => {
    const items = (Array.isArray(value) ? value : [value]).map(item).filter((read) => read !== undefined);
    return items.length > 0 ? items : undefined;
  };

const setOf =
  (item: Form): Form =>
  (value) => {
    const items = listOf(item)(value);
    return Array.isArray(items) ? [...new Set(items)] : items;
  };

function record(forms: Record<string, Form>): Form {
  const formOf = new Map(Object.entries(forms));
  return (value) => {
    if (!isRecord(value)) return asIs(value);
    const result: Record<string, unknown> = {};
    for (const key of Object.keys(value)) {
      const form = formOf.get(key);
      const read = form ? form(value[key]) : value[key];
      if (read !== undefined) result[key] = read;
    }
    return result;
  };
}

const texts = listOf(text);

const expectations = record({
  equals: texts,
  normalize: setOf(word(normalisationNamed)),
  contains: texts,
  excludes: texts,
  caseSensitive: truth,
  pattern: text,
  fields: asIs,
  schema: asIs,
  f1: record({ to: texts, min: asIs }),
  editDistance: record({ to: texts, max: asIs }),
  sources: texts,
  k: asIs,
  refuses: truth,
  inLanguage: truth,
  reference: text,
  minGrade: asIs,
  criteria: texts,
  checks: asIs,
});

const expected: Form = (value) => expectations(isRecord(value) ? value : { equals: value });

const stepFields = record({ input: text, expected });
const step: Form = (value) => stepFields(isRecord(value) ? { ...value, expected: value.expected } : value);

const caseFields = record({
  id: text,
  type: word(typeNamed),
  split: word(splitNamed),
  language: word((written) => languageNamed(written) ?? written.toLowerCase()),
  tags: setOf(word((tag) => tag)),
  notes: text,
  steps: listOf(step),
});

export const isConversation = (written: Record<string, unknown>): boolean => asIs(written.steps) !== undefined;

export const hasOwnStep = (written: Record<string, unknown>): boolean =>
  asIs(written.input) !== undefined || asIs(written.expected) !== undefined;

/** Expands the short forms to the shape of a stored case, which may still lack its id. */
export function expand(written: Record<string, unknown>): Record<string, unknown> {
  const { input, expected, ...rest } = written;
  if (!isConversation(written)) rest.steps = { input, expected };
  return Object.assign({ split: 'open', tags: [] }, caseFields(rest));
}

// vars and assert are promptfoo's, which reads them with their types. expectedOutput is Langfuse's.
const TYPED_FIELDS = new Set(['fields', 'schema', 'checks', 'k', 'minGrade', 'min', 'max', 'vars', 'assert']);
const TYPED_OBJECTS = new Set(['input', 'expectedOutput']);

/** Whether what stands under a case's key keeps its types. Elsewhere a reader gives 0301 and 1.10 as those texts. */
export function keepsTypes(key: string, holdsFields: boolean): boolean {
  return TYPED_FIELDS.has(key) || (holdsFields && TYPED_OBJECTS.has(key));
}
