import type { Answer, Case, CaseType, Expected, Finding, JsonObject, JudgedExpected, Reply } from '#contracts';
import type { Language, Message, MessageCode } from '#i18n';
import type { Criterion, Judged } from '../judge-grounds.ts';
import type { Passage } from '../passages.ts';

type NameIn<Code> = Code extends `scores.names.${infer Name}` ? Name : never;
export type CatalogueName = NameIn<MessageCode>;

export interface CheckedStep {
  expected: Expected;
  language?: string;
  nextReply?: Reply;
  passages?: Passage[];
  /** All that the user has said, up to and with this step. */
  said?: () => string[];
  /** Those that the test set's cases expect. */
  classes?: string[];
  /** How long the service took to answer. */
  ms?: number;
}

/** All that Etterprov knows of one built-in check. `Wanted` is what it reads from a case. */
export interface Check<Wanted = unknown> {
  /** Names its scores and its metric. Without `judge:`, it is also the key in `scores.names` and `scores.failures`. */
  name: CatalogueName | `judge:${CatalogueName}` | `rubric:${string}`;
  /** The type of case that it decides. In a case of another type it only informs, unless it always decides. */
  type?: CaseType;
  alwaysDecides?: true;
  /** Often given to every step, so it does not take the decision from what the step itself expects. */
  isGeneral?: true;
  /** What the check needs from the step. Undefined or false if the step does not ask for this check. */
  reads(expected: Expected, step: CheckedStep): Wanted | false | undefined;
  /** A measure has no bar to clear, and can only inform. */
  isMeasure?(step: CheckedStep): boolean;
  /** Why it cannot be checked as written. Paths start within `expected`. */
  problems?(wanted: Wanted, step: CheckedStep): Message[];
  /** An empty answer scores 0 without being checked, unless this returns true. */
  scoresEmpty?(answer: Answer): boolean;
  score(wanted: Wanted, answer: Answer, step: CheckedStep): Finding;
  /** For a judged check, whose `score` is pending until the judge has replied. */
  judge?: JudgePart;
}

export interface JudgePart {
  /** Raise it when the judge is sent other words for the same case, or its reply is read in another way. */
  version: number;
  /** The expectations that the judge reads. A reviewer sees them, and a label holds only while they are unchanged. */
  fields: (keyof JudgedExpected)[];
  /** What it adds to the judge's message. */
  ask(expected: Expected, asking: Asking): Asked;
  /** Its criteria follow those of the other checks. */
  isAskedLast?: true;
  section?: Section;
  /** Nothing where the reply is not valid. */
  read(judged: Judged): Finding | undefined;
  /** The criteria that it words itself, so that they can be shown in the reader's language. */
  ownCriteria: Message[];
}

/**
 * For a question that is not a criterion. Under `key`, the reply has `schema`, and the message has `true`, or the `item`
 * of each check that shares the section.
 */
export interface Section {
  key: string;
  instructions: string;
  schema: JsonObject;
}

interface Asking {
  testCase: Case;
  passages?: Passage[];
  language: Language;
  scoringVersion: number;
}

type Asked = JsonObject & { criteria?: Criterion[]; item?: JsonObject };
