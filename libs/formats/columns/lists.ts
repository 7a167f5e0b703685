import { BETWEEN_WORDS, type ColumnMeaning } from '#contracts';
import { listOf, textOf } from './values.ts';

const LINES = /\n/;
const PARAGRAPHS = /\n[^\S\n]*\n/;

const SEPARATOR_IN_TABLES: Partial<Record<ColumnMeaning, RegExp>> = {
  contains: LINES,
  excludes: LINES,
  notPattern: LINES,
  criteria: LINES,
  context: PARAGRAPHS,
  sources: LINES,
  rubrics: BETWEEN_WORDS,
  normalize: BETWEEN_WORDS,
  tags: BETWEEN_WORDS,
};

// The space after the marker tells "- Sier nei" from "-5 grader". A number is left, as in "1. mai er fridag".
const LIST_MARKER = /^(?:[-*–]\s+|•\s*|\d{1,2}\)\s+)/;
const NUMBERING = /^\d{1,2}\.\s+/;

export function itemsIn(
  { value, isMapped }: { value: unknown; isMapped?: boolean },
  meaning: ColumnMeaning,
  { inTable, listSeparator }: { inTable: boolean; listSeparator?: string },
): string[] {
  const separator = (isMapped && listSeparator) || (inTable && SEPARATOR_IN_TABLES[meaning]);
  if (typeof value !== 'string' || !separator) return listOf(value).map(textOf);
  const items = value
    .split(separator)
    .map((item) => item.trim())
    .filter(Boolean);
  return meaning === 'criteria' ? withoutMarkers(items) : items;
}

function withoutMarkers(criteria: string[]): string[] {
  const numbered = criteria.length > 1 && criteria.every((line, index) => line.startsWith(`${index + 1}. `));
  return criteria.map((line) => line.replace(numbered ? NUMBERING : LIST_MARKER, ''));
}
