import { z } from 'zod';
import type { Finding, Rubric } from '#contracts';
import type { Message } from '#i18n';
import { notPassed, PASSED, PENDING } from '../findings.ts';
import { groundedChoice, Grounds, type Judged, objectSchema, resultOf, unsure } from '../judge-grounds.ts';
import { excerpt } from '../text.ts';
import type { Check, JudgePart, Section } from './check.ts';
import { findingOfCriteria } from './criteria.ts';

const PREFIX = 'rubric:';

const LEVELS = [...Array.from({ length: 10 }, (_, index) => String(index + 1)), 'unsure'];
const Placings = z.array(Grounds.extend({ id: z.string(), level: z.union([z.string(), z.int().transform(String)]) }));

export const SCALES: Section = {
  key: 'scales',
  instructions: `The document has "scales", so also place "output" on each. A scale has an id, and numbered levels from worst to best. "criteria" may then be empty. Add this to your reply, beside "criteria", with exactly one entry for each scale:
"scales":[{"id":"...","explanation":"...","quote":"...","level":"..."}]
- "level": the number of the level that describes the answer best. Between two, choose the lower. Give "unsure" if the document does not hold enough to tell.`,
  schema: { type: 'array', items: objectSchema({ id: { type: 'string' }, ...groundedChoice('level', LEVELS) }) },
};

export const metricOfRubric = (name: string): `rubric:${string}` => `${PREFIX}${name}`;

export function rubricIn(metric: string): string | undefined {
  return metric.startsWith(PREFIX) ? metric.slice(PREFIX.length) : undefined;
}

export function rubricsIn(metrics: string[]): string[] {
  return [...new Set(metrics.flatMap((metric) => rubricIn(metric) ?? []))].sort();
}

export function describeDemand({ criteria = [], levels, min = 0 }: Rubric): Message {
  return levels
    ? { code: 'rubrics.demand.levels', params: { min, of: levels.length } }
    : { code: 'rubrics.demand.criteria', params: { count: criteria.length } };
}

/** A case holds only a rubric's name, so what the judge is asked comes from `rubricPart`. */
export function rubricCheck(name: string): Check {
  return { name: metricOfRubric(name), type: 'criteria', isGeneral: true, reads: () => true, score: () => PENDING };
}

/** The judge is not told which level passes. */
export function rubricPart(id: string, { criteria = [], levels, min = 0 }: Rubric): JudgePart {
  const common = { version: 1, fields: [], ownCriteria: [] };
  if (!levels) return { ...common, ask: () => ({ criteria: criteria.map((text) => ({ text })) }), read: readCriteria };
  const item = { id, levels: Object.fromEntries(levels.map((text, index) => [index + 1, text])) };
  return { ...common, section: SCALES, ask: () => ({ item }), read: (judged) => readLevel(judged, id, levels, min) };
}

/** All must hold, so an answer that meets only some scores 0. */
function readCriteria(judged: Judged): Finding {
  const finding = { ...findingOfCriteria(judged), criteria: judged.results };
  return finding.status === 'scored' ? { ...finding, value: Number(finding.passed) } : finding;
}

function readLevel({ section, output }: Judged, id: string, levels: string[], min: number): Finding | undefined {
  const [placing, another] = Placings.safeParse(section).data?.filter((each) => each.id === id) ?? [];
  if (!placing || another) return undefined;
  const demand = levels[min - 1] ?? '';
  if (placing.level === 'unsure')
    return { ...unsure([demand]), criteria: [resultOf(demand, { ...placing, verdict: 'unsure' }, output)] };
  const given = LEVELS.indexOf(placing.level) + 1;
  const description = levels[given - 1];
  if (!description) return undefined;
  const params = { level: given, min, text: excerpt(description) };
  const result = resultOf(demand, { ...placing, verdict: given >= min ? 'pass' : 'fail' }, output);
  return {
    ...(given >= min ? PASSED : notPassed({ code: 'scores.reasons.level', params })),
    criteria: [{ ...result, level: { given, of: levels.length } }],
  };
}
