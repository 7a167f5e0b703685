export type CheckOutcome = 'passed' | 'failed' | 'error' | 'skipped';

/** An attempt of a run, or a rule of a gate. */
export interface ReportCheck {
  name: string;
  outcome: CheckOutcome;
  /** The outcome in words. */
  result: string;
  details: string[];
  seconds?: number;
}

/** A text, or its lines. */
export type ReportCell = string | string[];

export interface ReportTable {
  caption?: string;
  /** A heading, then rows. Without rows, only the caption is shown. */
  rows: ReportCell[][];
  /** How many columns hold text, before those with numbers. One by default. */
  texts?: number;
}

export interface ReportSection {
  title: string;
  summary: string[];
  link?: { text: string; url: string };
  tables?: ReportTable[];
  /** What to call a check's result, name and details. */
  columns: [string, string, string];
  counts: Record<CheckOutcome, number>;
  /** They may be more than fits in memory, so they are read as they are written. */
  checks: AsyncIterable<ReportCheck> | Iterable<ReportCheck>;
  /** Shown last. */
  notes?: string[];
}

/** A report in the reader's language, ready for any format. No text in it is markup. */
export type Report = ReportSection[];
