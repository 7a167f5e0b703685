import { isDeepStrictEqual } from 'node:util';
import type { Case } from '#contracts';
import { caseIn, type Column } from '../tables/columns.ts';
import { faultInCell } from '../tables/cell-faults.ts';
import { type Items, listOf, mapped, NARROW, type Sheet, WIDE, type Words } from './sheet.ts';

const WIDTHS = {
  id: NARROW,
  input: WIDE,
  reference: WIDE,
  criteria: WIDE,
  expected: NARROW,
  contains: NARROW,
  excludes: NARROW,
  pattern: NARROW,
  notPattern: NARROW,
  context: WIDE,
  sources: NARROW,
  refuses: NARROW,
  faithful: NARROW,
  figures: NARROW,
  rubrics: NARROW,
  label: NARROW,
  personalData: NARROW,
  maxLix: NARROW,
  maxSeconds: NARROW,
  normalize: NARROW,
  type: NARROW,
  split: NARROW,
  language: NARROW,
  tags: NARROW,
  group: NARROW,
  variant: NARROW,
  notes: NARROW,
  json: WIDE,
} satisfies Partial<Record<Column, number>>;

export type CaseColumn = keyof typeof WIDTHS;
export type CaseCells = Partial<Record<CaseColumn, string>>;

const ALL_COLUMNS = Object.keys(WIDTHS) as CaseColumn[];

const SEPARATORS: Partial<Record<string, string>> = { tags: ', ', normalize: ', ', rubrics: ', ', context: '\n\n' };

/** What an import would lose: it trims a cell, normalises its line ends and removes the apostrophe before a formula. */
const LOST_IN_A_CELL = /^[\s\p{Cf}]|\s$|^'[=+\-@\t\n]|(?![\t\n])\p{Cc}/u;

export function caseSheet(t: Words, rows: Items<CaseCells>, columns = ALL_COLUMNS): Sheet {
  return {
    name: t('exports.cases.name'),
    columns: columns.map((column) => ({ heading: t(`exports.cases.columns.${column}`), width: WIDTHS[column] })),
    rows: mapped(rows, (cells) => columns.map((column) => cells[column])),
  };
}

/** The case as a file has it: with no `steps` for a single one. */
export function writtenForm({ steps, tags, ...rest }: Case): Record<string, unknown> {
  const { id, ...others } = rest;
  const isPlain = steps.length === 1 && !steps[0]?.newSession;
  return { id, ...(isPlain ? steps[0] : { steps }), ...others, ...(tags.length > 0 && { tags }) };
}

/** Each field in its own column if it is read back the same from there, and the rest in `json`. */
export function cellsOf(t: Words, testCase: Case): CaseCells {
  const { type, split } = testCase;
  const { expected = {}, type: _, split: __, ...fields } = writtenForm(testCase);
  const expectations: Record<string, unknown> = { ...(expected as object) };
  const cells: CaseCells = {
    type: type && t(`exports.types.${type}`),
    split: t(`exports.splits.${split}`),
  };
  for (const column of ALL_COLUMNS) {
    const value = expectations[column];
    if (typeof value === 'boolean') cells[column] = t(value ? 'exports.yes' : 'exports.no');
    else if (Number.isInteger(value) && Number(value) < 1e6) cells[column] = String(value);
    else continue;
    delete expectations[column];
  }

  const leftOver = (written: object, readBack: (cells: CaseCells) => object): [string, unknown][] =>
    Object.entries(written).filter(([field, value]: [string, unknown]) => {
      const column = ALL_COLUMNS.find((each) => each === (field === 'equals' ? 'expected' : field));
      const cell = cellFor(field, value);
      if (!column || cell === undefined) return value !== undefined;
      const read: unknown = Reflect.get(readBack({ [column]: cell }), field);
      if (!isDeepStrictEqual(listOf(read), listOf(value))) return true;
      cells[column] = cell;
      return false;
    });

  const rest = leftOver(fields, caseIn);
  const unmet = leftOver(expectations, (one) => caseIn(one).expected);
  if (unmet.length > 0) rest.push(['expected', Object.fromEntries(unmet)]);
  return rest.length > 0 ? { ...cells, json: JSON.stringify(Object.fromEntries(rest)) } : cells;
}

function cellFor(field: string, value: unknown): string | undefined {
  const items = listOf(value);
  if (!items.every((item) => typeof item === 'string')) return undefined;
  const cell = items.join(SEPARATORS[field] ?? '\n');
  return cell && !LOST_IN_A_CELL.test(cell) && !faultInCell(cell) ? cell : undefined;
}
