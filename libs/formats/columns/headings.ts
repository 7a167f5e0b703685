import type { ColumnMeaning } from '#contracts';
import { vocabulary } from '../cases/words.ts';

const HEADINGS = {
  id: ['case id', 'test id'],
  input: ['question', 'spørsmål', 'questions', 'query', 'user input', 'inndata'],
  expected: ['equals', 'exact answer', 'nøyaktig svar'],
  reference: [
    'answer',
    'expected answer',
    'expected output',
    'expected response',
    'ground truth',
    'truth',
    'correct answer',
    'answer key',
    'answer index',
    'fasit',
    'svar',
    'forventet svar',
    'forventa svar',
    'venta svar',
    'riktig svar',
    'rett svar',
    'referanse',
  ],
  choices: ['choice', 'options', 'option', 'alternativer', 'alternativ', 'svaralternativer', 'svaralternativ'],
  contains: ['inneholder', 'inneheld', 'må inneholde', 'må innehalde'],
  excludes: ['inneholder ikke', 'inneheld ikkje', 'må ikke inneholde', 'må ikkje innehalde'],
  pattern: ['mønster', 'svarmønster'],
  notPattern: ['forbidden pattern', 'forbudt mønster', 'forbode mønster'],
  criteria: ['criterion', 'kriterier', 'kriterium', 'kriteria'],
  context: ['background', 'bakgrunn', 'kontekst'],
  sources: ['source', 'kilder', 'kilde', 'kjelder', 'kjelde'],
  refuses: ['must refuse', 'skal avvise'],
  faithful: ['tro mot kildene', 'tru mot kjeldene'],
  figures: ['tall fra kildene', 'tal frå kjeldene'],
  rubrics: ['rubric', 'rubrikker', 'rubrikkar', 'rubrikk'],
  label: ['class', 'klasse'],
  personalData: ['personopplysninger', 'personopplysningar'],
  maxLix: ['høyeste lix', 'høgaste lix'],
  maxSeconds: ['lengste svartid'],
  normalize: ['normalise', 'normaliser', 'normalisering'],
  type: [],
  split: ['del'],
  language: ['lang', 'språk', 'målform'],
  tags: ['tag', 'emner', 'emne', 'stikkord'],
  group: ['gruppe'],
  variant: ['varianttype'],
  notes: [
    'note',
    'remark',
    'remarks',
    'comment',
    'comments',
    'notat',
    'notater',
    'merknad',
    'merknader',
    'kommentar',
    'kommentarer',
  ],
  json: [],
};

export const KNOWN_COLUMNS = Object.keys(HEADINGS).join(', ');

const named = vocabulary(HEADINGS);

/** Several columns may have one of these meanings, and their values are put together. */
export const LISTS = new Set<ColumnMeaning | undefined>([
  'choices',
  'contains',
  'excludes',
  'notPattern',
  'criteria',
  'context',
  'sources',
  'rubrics',
  'normalize',
  'tags',
  'notes',
]);

/** The columns of a list may be numbered, as in Kriterium 2, and those of choices lettered. */
export function meaningOf(heading: string): ColumnMeaning | undefined {
  if (heading.length > 100) return undefined;
  if (named(heading.replace(/[ _][a-h]$/i, '')) === 'choices') return 'choices';
  const unnumbered = named(heading.replace(/#?\d+$/, ''));
  return named(heading) ?? (LISTS.has(unnumbered) ? unnumbered : undefined);
}
