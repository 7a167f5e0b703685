import { enforceLimit, type Expected, type Limits } from '#contracts';
import type { Message, Place } from '#i18n';
import { Analysis } from '../analysis.ts';
import { pacer } from '../pace.ts';
import { Copies } from './copies.ts';
import type { Entries, Entry } from './entry.ts';
import { idMaker } from './ids.ts';
import { Originals } from './originals.ts';
import { readCase } from './read-case.ts';

/** Reads cases from a host's code or a request, in the same short forms as a file has. */
export async function analyseCases(written: unknown[], limits: Limits, defaults: Expected = {}): Promise<Analysis> {
  enforceLimit(limits, 'cases', written.length);
  const entries = Array.from(written, (one, index): Entry => ({ written: one, at: { path: `cases[${index}]` } }));
  const analysis = new Analysis(limits);
  analysis.defaults = defaults;
  await collectCases(entries, analysis);
  return analysis;
}

/** The last stage of every format. It adds the valid cases to the analysis, and the problems of the others. */
export async function collectCases(entries: Entries, analysis: Analysis): Promise<void> {
  const { limits, cases, problems, withoutId } = analysis;
  const pace = pacer();
  const placeById = new Map<string, Place>();
  const copies = new Copies();
  const originals = new Originals();
  let count = 0;

  for await (const entry of entries) {
    await pace();
    if ('problems' in entry) for (const problem of entry.problems) problems.add(problem);
    if (++count > limits.cases && problems.total > 0) break;
    enforceLimit(limits, 'cases', count);
    if ('problems' in entry) continue;

    const { id, testCase, ...reading } = readCase(originals.filledIn(entry), analysis);
    for (const problem of reading.problems) problems.add(problem);
    const first = id && placeById.get(id);
    if (first) problems.add({ ...alsoUsedAt(first), at: { ...entry.at, case: id } });
    else if (id) placeById.set(id, entry.at);
    if (testCase && !first) cases.push(testCase);
    if (testCase && !id) withoutId.add(testCase);
    if (testCase) copies.add(testCase, entry.at);
    if (testCase) originals.add(testCase);
  }
  for (const warning of copies.warnings()) analysis.warnings.add(warning);
  if (cases.length + problems.total === 0) problems.add({ code: 'files.no-cases' });

  const idFor = idMaker(placeById);
  for (const testCase of withoutId) {
    await pace();
    testCase.id = idFor(testCase);
  }
}

function alsoUsedAt({ row, line, path = '' }: Place): Message {
  if (row) return { code: 'files.duplicate-id.row', params: { row } };
  if (line) return { code: 'files.duplicate-id.line', params: { line } };
  return { code: 'files.duplicate-id.path', params: { path } };
}
