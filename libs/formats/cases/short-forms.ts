import { Expected, typeOfExpected } from '#contracts';
import { pause, reply, tools } from './conversation-forms.ts';
import { isRecord } from './entry.ts';
import { amount, asIs, type Form, inWords, listOf, record, setOf, text, texts, truth, word } from './forms.ts';
import { languageNamed, namesInput, normalisationNamed, splitNamed, typeNamed } from './words.ts';

const EXPECTED_KEYS = Expected.keyof().options;
const BY_TYPE: Record<string, Form> = { string: text, array: texts, boolean: truth };

export const expectations = record({
  ...Object.fromEntries(EXPECTED_KEYS.map((key) => [key, BY_TYPE[typeOfExpected(key)] ?? asIs])),
  normalize: inWords(setOf(word(normalisationNamed))),
  f1: record({ to: texts, min: asIs }),
  editDistance: record({ to: texts, max: asIs }),
  pause,
  tools,
  faithful: word((written) => (namesInput(written) ? 'input' : truth(written))),
  rubrics: inWords(setOf(word((name) => name.normalize()))),
  maxLix: amount,
  maxSeconds: amount,
});

const expected: Form = (value) => expectations(isRecord(value) ? value : { equals: value });

const stepFields = record({ input: text, reply, newSession: (value) => truth(value) || undefined, expected });
const step: Form = (value) => stepFields(isRecord(value) ? { ...value, expected: value.expected } : value);

const version = word((digits) => (/^\d+$/.test(digits) ? Number(digits) : undefined));
const origin = record({ model: text, simulated: truth, document: record({ name: text, version, quote: text }) });

const caseFields = record({
  id: text,
  type: word(typeNamed),
  split: word(splitNamed),
  language: word((written) => languageNamed(written) ?? written.toLowerCase()),
  tags: inWords(setOf(word((tag) => tag))),
  group: word((name) => name),
  variant: word((kind) => kind.toLowerCase()),
  notes: text,
  setup: asIs,
  context: texts,
  steps: listOf(step),
  origin,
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

const TYPED_BY_OTHER_TOOLS = ['vars', 'assert', 'assertionTemplates', 'expected_tools', 'expectedTools'];
const TYPED_EXPECTATIONS = EXPECTED_KEYS.filter((key) => ['number', 'record'].includes(typeOfExpected(key)));
const TYPED_FIELDS = new Set([...TYPED_EXPECTATIONS, 'min', 'max', ...TYPED_BY_OTHER_TOOLS]);
const TYPED_OBJECTS = new Set(['input', 'setup', 'arguments', 'args', 'expectedOutput', 'expected_output']);

/** Whether what stands under a case's key keeps its types. Elsewhere a reader gives 0301 and 1.10 as those texts. */
export function keepsTypes(key: string, holdsFields: boolean, outerKey?: string): boolean {
  return TYPED_FIELDS.has(key) || (outerKey === 'reply' && key === 'value') || (holdsFields && TYPED_OBJECTS.has(key));
}
