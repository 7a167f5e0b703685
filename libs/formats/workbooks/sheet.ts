import { enforceLimit } from '#contracts';
import type { Analysis } from '../analysis.ts';
import { HEADER_REACH, type Row } from '../tables/header.ts';
import { type Attributes, DamagedWorkbook, type XmlReader } from './archive.ts';
import { numfmt } from './number-library.ts';
import { type Shown, shownText, shownValue } from './shown.ts';
import { BYTES_A_CELL, isCellText, isTrue, type Workbook } from './workbook.ts';

interface StoredCell {
  index: number;
  attributes: Attributes;
  value?: string;
  hasFormula?: boolean;
}

/** Gathers the rows of a sheet that hold something, with each cell as it is shown. */
export class SheetReader implements XmlReader {
  readonly rows: Row[] = [];
  hiddenRows = 0;
  private readonly rowByNumber = new Map<number, Row>();
  private row: Row = { number: 0, cells: [] };
  private rowIsHidden = false;
  private cell: StoredCell = { index: -1, attributes: {} };

  constructor(
    private readonly workbook: Workbook,
    private readonly analysis: Analysis,
    private readonly rowsWanted = Infinity,
  ) {}

  isDone(): boolean {
    return this.rows.length >= this.rowsWanted;
  }

  open(name: string, attributes: Attributes, parent?: string): void {
    if (name === 'c' && parent === 'row') {
      this.cell = { index: attributes.r ? placeOf(attributes.r).index : this.cell.index + 1, attributes };
    } else if (name === 'row' && parent === 'sheetData') {
      const number = attributes.r ? Number(attributes.r) : this.row.number + 1;
      if (!Number.isInteger(number) || number <= this.row.number) throw new DamagedWorkbook();
      this.row = { number, cells: [] };
      this.rowIsHidden = isTrue(attributes.hidden);
      this.cell = { index: -1, attributes: {} };
    } else if (name === 'f' && parent === 'c') this.cell.hasFormula = true;
    else if (name === 'v') this.cell.value ??= '';
    else if (name === 'mergeCell') this.fillMerged(attributes.ref ?? '');
  }

  text(text: string, within: string[]): void {
    if (within.at(-1) !== 'v' && !isCellText(within)) return;
    this.cell.value = (this.cell.value ?? '') + text;
    enforceLimit(this.analysis.limits, 'caseBytes', this.cell.value.length);
  }

  close(name: string): void {
    if (name === 'c') this.put(this.row, this.cell.index, this.shown(this.cell));
    if (name !== 'row' || this.row.cells.length === 0 || this.rows.at(-1) === this.row) return;
    enforceLimit(this.analysis.limits, 'cases', this.rows.push(this.row) - HEADER_REACH);
    this.rowByNumber.set(this.row.number, this.row);
    if (this.rowIsHidden) this.hiddenRows++;
  }

  private shown({ attributes: { t: type = 'n', s: style = '0' }, value, hasFormula }: StoredCell): Shown {
    const { strings, formats, from1904 } = this.workbook;
    const isText = type === 'str' || type === 'inlineStr';
    if (hasFormula && (isText ? value === undefined : !value)) return { text: '=', fault: 'formula' };
    if (!value) return { text: '' };
    if (isText) return { text: shownText(value) };
    if (type === 'e') return { text: value, fault: 'error' };
    if (type === 's') {
      const text = strings[Number(value)];
      if (text === undefined) throw new DamagedWorkbook();
      return { text };
    }
    const stored = type === 'b' ? isTrue(value) : type === 'd' ? serialOf(value) : Number(value);
    const setting = { locale: this.analysis.options.locale, from1904: from1904 && type !== 'd' };
    return shownValue(stored, formats[Number(style)] ?? 0, setting);
  }

  private put(row: Row, index: number, { text, fault }: Shown): void {
    if (!text) return;
    this.analysis.grow('cells', Math.max(0, index + 1 - row.cells.length) * BYTES_A_CELL);
    while (row.cells.length < index) row.cells.push('');
    row.cells[index] = text;
    if (fault) (row.faults ??= new Map()).set(index, fault);
  }

  /** A cell that is merged down over several rows is shown beside each of them, though only the first holds it. */
  private fillMerged(range: string): void {
    const [from, to = from] = range.split(':').map(placeOf);
    const first = from && this.rowByNumber.get(from.number);
    if (!first || !to) return;
    const shown = { text: first.cells[from.index] ?? '', fault: first.faults?.get(from.index) };
    const last = Math.min(to.number, this.rows.at(-1)?.number ?? 0);
    this.analysis.grow('cells', Math.max(0, last - from.number) * BYTES_A_CELL);
    for (let number = from.number + 1; number <= last; number++) {
      const row = this.rowByNumber.get(number);
      if (row) this.put(row, from.index, shown);
    }
  }
}

/** A reference such as `AB12`, with its column counted from 0. */
function placeOf(reference: string): { index: number; number: number } {
  const [, letters, number] = /^([A-Z]{1,3})(\d{1,7})$/.exec(reference) ?? [];
  if (!letters) throw new DamagedWorkbook();
  const column = letters.split('').reduce((sum, letter) => sum * 26 + letter.charCodeAt(0) - 64, 0);
  return { index: column - 1, number: Number(number) };
}

function serialOf(isoDate: string): number {
  const parts = /^\d{4}-/.test(isoDate)
    ? isoDate
        .split(/[-T:Z]/)
        .filter(Boolean)
        .map(Number)
    : undefined;
  return (parts && numfmt().dateToSerial(parts)) ?? NaN;
}
