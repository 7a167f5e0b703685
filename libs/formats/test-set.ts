import { extname } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { enforceLimit, type Expected, type FileType, type ImportOptions, type Limits } from '#contracts';
import { mergedExpected } from '#rules';
import { Analysis } from './analysis.ts';
import { collectCases } from './cases/collect.ts';
import type { Entries } from './cases/entry.ts';
import { documentEntries } from './documents/entries.ts';
import { holdsLines, jsonlParts, jsonParts } from './documents/json.ts';
import { yamlParts } from './documents/yaml.ts';
import { csvEntries } from './tables/csv.ts';
import { decode } from './text.ts';
import { workbookEntries } from './workbooks/entries.ts';

const TYPE_BY_ENDING = new Map<string, FileType>([
  ['.xlsx', 'xlsx'],
  ['.csv', 'csv'],
  ['.tsv', 'csv'],
  ['.txt', 'csv'],
  ['.yaml', 'yaml'],
  ['.yml', 'yaml'],
  ['.json', 'json'],
  ['.jsonl', 'jsonl'],
  ['.ndjson', 'jsonl'],
]);

/** A code fence around the whole file, as a chatbot writes it. The first line end stays, to keep the line numbers. */
const FENCED = /^```\w*(\n[^]*\n)```\s*$/;

/** Reads a file as far as it can be read. Only one that is past a limit is refused. `defaults` are the test set's. */
export async function analyseTestSet(
  bytes: Uint8Array,
  filename: string,
  limits: Limits,
  options: ImportOptions = {},
  evaluators?: string[],
  defaults: Expected = {},
): Promise<Analysis> {
  enforceLimit(limits, 'fileBytes', bytes.length);
  const analysis = new Analysis(limits, options, evaluators);
  analysis.fileType = TYPE_BY_ENDING.get(extname(filename.trim()).toLowerCase()) ?? null;
  analysis.defaults = defaults;
  await collectCases(await entriesIn(bytes, analysis), analysis);
  // Only the whole file shows its own defaults, and how its answers name their choices. It is then read again.
  const choiceBy = analysis.choiceTally.likeliest();
  const { ownDefaults = defaults } = analysis;
  const given = (options.mode ?? 'replace') === 'replace' ? ownDefaults : mergedExpected(ownDefaults, defaults);
  if (!choiceBy && isDeepStrictEqual(given, defaults)) return analysis;
  return analyseTestSet(bytes, filename, limits, choiceBy ? { ...options, choiceBy } : options, evaluators, given);
}

async function entriesIn(bytes: Uint8Array, analysis: Analysis): Promise<Entries> {
  const { fileType, limits } = analysis;
  if (!fileType) {
    const endings = [...TYPE_BY_ENDING.keys()].join(', ');
    return [{ problems: [{ code: 'files.unknown-format', params: { endings } }] }];
  }
  if (fileType === 'xlsx') return workbookEntries(bytes, analysis);
  const text = decode(bytes);
  if (!text.ok) return [{ problems: text.reasons }];
  const content = text.value.replace(FENCED, '$1');
  if (fileType === 'csv') return csvEntries(content, analysis);
  if (fileType === 'yaml') return documentEntries(yamlParts(content, limits), analysis);
  return documentEntries((holdsLines(content, fileType) ? jsonlParts : jsonParts)(content, limits), analysis);
}
