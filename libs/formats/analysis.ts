import {
  type AnswerReading,
  type Case,
  type ChoiceBy,
  enforceLimit,
  EtterprovError,
  type Expected,
  type FileType,
  type ImportColumn,
  type ImportFormat,
  type ImportOptions,
  type Limits,
} from '#contracts';
import type { Message, MessageCode } from '#i18n';
import { ChoiceTally } from './choices/tally.ts';

const MOST_FINDINGS = 1000;
const MOST_REASONS = 100;

/** Lists the first messages of a kind, and counts them all. */
export class Findings {
  readonly items: Message[] = [];
  total = 0;
  private readonly said = new Set<string>();

  add(message: Message): void {
    if (++this.total <= MOST_FINDINGS) this.items.push(message);
  }

  /** For a cause that explains the others. */
  addFirst(message: Message): void {
    this.total++;
    this.items.unshift(message);
    this.items.splice(MOST_FINDINGS);
  }

  /** For what is true of a whole file or column, and so is said at its first place only. */
  addOnce(message: Message): void {
    const subject = `${message.code} ${message.at?.column}`;
    if (!this.said.has(subject)) this.add(message);
    this.said.add(subject);
  }

  /** For what is said once, with a count of the times that it happened. */
  tally(code: MessageCode): void {
    this.addOnce({ code, params: { count: 0 } });
    const { params } = this.items.find((message) => message.code === code) ?? {};
    if (params) params.count = Number(params.count) + 1;
  }
}

/** A case, and whether the file gave its id and split. If it did not, those of the stored case apply. */
export interface CaseRow {
  testCase: Case;
  hasOwnId: boolean;
  saysOpen: boolean;
}

/** What reading a file has found. Each stage of the reading adds to it. */
export class Analysis {
  fileType: FileType | null = null;
  format: ImportFormat = 'etterprov';
  sheets: string[] = [];
  sheet: string | null = null;
  answers: { value: AnswerReading | null } | null = null;
  choiceBy: { value: ChoiceBy | null } | null = null;
  readonly choiceTally = new ChoiceTally();
  usesLocale = false;
  withNothingToCheck = 0;
  /** What each case is given. */
  defaults: Expected = {};
  /** What the file itself says of them, if it is of a kind that can. */
  ownDefaults?: Expected;
  readonly columns: ImportColumn[] = [];
  /** The cases that have no problem. */
  readonly cases: Case[] = [];
  readonly withoutId = new Set<Case>();
  readonly sayingOpen = new Set<Case>();
  readonly problems = new Findings();
  readonly dropped = new Findings();
  readonly warnings = new Findings();
  private readonly sizes = { cells: 0, records: 0, copies: 0, cases: 0 };

  constructor(
    readonly limits: Limits,
    readonly options: ImportOptions = {},
    /** The names of the host's own evaluators, where they are known. */
    readonly evaluators?: string[],
  ) {}

  get isClean(): boolean {
    return this.problems.total + this.unaccepted.total === 0;
  }

  /** Limits what a small file can expand to, as by templates or compression. Each stage has its own count. */
  grow(measure: keyof Analysis['sizes'], amount: number): void {
    enforceLimit(this.limits, 'fileBytes', (this.sizes[measure] += amount));
  }

  /** The cases to save, or a refusal with the reasons. */
  accepted(): Case[] {
    if (this.isClean) return this.cases;
    const { problems, unaccepted } = this;
    const reasons = [...problems.items, ...unaccepted.items].slice(0, MOST_REASONS);
    const count = problems.total + unaccepted.total - reasons.length;
    if (count > 0) reasons.push({ code: 'files.more-problems', params: { count } });
    if (unaccepted.total > 0) reasons.push({ code: 'files.accept-dropped', params: { count: unaccepted.total } });
    throw new EtterprovError('invalid-test-set', {}, reasons);
  }

  rows(): CaseRow[] {
    return this.cases.map((testCase) => ({
      testCase,
      hasOwnId: !this.withoutId.has(testCase),
      saysOpen: this.sayingOpen.has(testCase),
    }));
  }

  private get unaccepted(): Findings {
    return this.options.acceptDropped ? new Findings() : this.dropped;
  }
}
