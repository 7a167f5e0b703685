import { type Language, type MessageCode, type MessageParams, translate } from '#i18n';

export type Cell = string | number | undefined;
export type Items<Item> = Iterable<Item> | AsyncIterable<Item>;

export interface Sheet {
  name: string;
  /** Widths are in characters. */
  columns: { heading: string; width: number }[];
  rows: Items<Cell[]>;
}

export interface SheetColumn<Item> {
  heading: string;
  width: number;
  cell: (item: Item) => Cell;
}

export const NARROW = 16;
export const WIDE = 50;

/** Excel's own limits. */
export const MOST_IN_A_CELL = 32_767;
export const MOST_ROWS = 1_048_576;

export type Words = (code: MessageCode, params?: MessageParams) => string;

const MOST_REMEMBERED = 1000;

/** For one file. Its rows say the same few things again and again, and translating them anew was half of the work. */
export function wordsIn(language: Language): Words {
  const known = new Map<string, string>();
  return (code, params) => {
    const key = params ? code + JSON.stringify(params) : code;
    let text = known.get(key);
    if (text !== undefined) return text;
    text = translate(language, code, params);
    if (known.size < MOST_REMEMBERED && key.length < 200) known.set(key, text);
    return text;
  };
}

export async function* mapped<Item, Result>(items: Items<Item>, map: (item: Item) => Result): AsyncGenerator<Result> {
  for await (const item of items) yield map(item);
}

/** A sheet to be read, and not imported: a text that is too long for a cell is cut, and says so. */
export function sheetOf<Item>(t: Words, name: string, columns: SheetColumn<Item>[], items: Items<Item>): Sheet {
  const mark = `… ${t('exports.cut')}`;
  // CSV may put an apostrophe in front.
  const room = MOST_IN_A_CELL - 1;
  const fitted = (cell: Cell): Cell =>
    typeof cell === 'string' && cell.length > room
      ? cell.slice(0, room - mark.length).replace(/[\ud800-\udbff]$/, '') + mark
      : cell;
  return { name, columns, rows: mapped(items, (item) => columns.map(({ cell }) => fitted(cell(item)))) };
}

export type Fact = [label: string, value: Cell];

export function summarySheet(t: Words, facts: Fact[]): Sheet {
  const columns: SheetColumn<Fact>[] = [
    { heading: t('exports.summary.name'), width: 2 * NARROW, cell: ([label]) => label },
    { heading: '', width: 2 * WIDE, cell: ([, value]) => value },
  ];
  return sheetOf(
    t,
    t('exports.summary.name'),
    columns,
    facts.filter(([, value]) => value !== undefined && value !== ''),
  );
}

/** `[value].flat()` is many times slower. */
export function listOf(value: unknown): unknown[] {
  return Array.isArray(value) ? value : [value];
}
