import type { Check, JudgePart } from './check.ts';
import { CRITERIA } from './criteria.ts';
import { FAITHFUL } from './faithful.ts';
import { FIGURES } from './figures.ts';
import { GRADE } from './grade.ts';
import { LABEL } from './label.ts';
import { LANGUAGE } from './language.ts';
import { LIX } from './lix.ts';
import { PAUSE } from './pause.ts';
import { PERSONAL_DATA } from './personal-data.ts';
import { REFUSAL } from './refusal.ts';
import { RETRIEVAL } from './retrieval.ts';
import { EDIT_DISTANCE, F1 } from './similarity.ts';
import { FIELDS, SCHEMA } from './structure.ts';
import { CONTAINS, EQUALS, EXCLUDES, NOT_PATTERN, PATTERN } from './text.ts';
import { TIME } from './time.ts';
import { TOOLS } from './tools.ts';

const OF_TEXT = [EQUALS, CONTAINS, EXCLUDES, PATTERN, NOT_PATTERN, FIELDS, SCHEMA, F1, EDIT_DISTANCE];

/** In the order of a step's scores, and of the sections of the judge's prompt. Add a new one at the end. */
export const CHECKS: Check[] = [
  PAUSE,
  TOOLS,
  ...OF_TEXT,
  ...RETRIEVAL,
  REFUSAL,
  LANGUAGE,
  CRITERIA,
  GRADE,
  FAITHFUL,
  FIGURES,
  LABEL,
  PERSONAL_DATA,
  LIX,
  TIME,
];

export type JudgedCheck = Check & { judge: JudgePart };
export const JUDGED_CHECKS = CHECKS.filter((check): check is JudgedCheck => check.judge !== undefined);
