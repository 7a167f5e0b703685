import { enforceLimit } from '#contracts';
import type { Analysis } from '../analysis.ts';
import { readDefaults } from '../cases/defaults.ts';
import { type Entry, isRecord, type PlacedCase } from '../cases/entry.ts';
import { pacer } from '../pace.ts';
import { genki } from '../tools/genki.ts';
import { problemWithPage } from '../tools/langfuse.ts';
import { RecordReader } from '../tools/layout.ts';
import { promptfooConfiguration } from '../tools/promptfoo/tests.ts';
import { recognise } from '../tools/recognise.ts';
import { type Envelope, listIn, type Part, problemsWithEnvelope } from './envelope.ts';

/** Reads the parts of a YAML, JSON or JSONL file. The list's key, or else the first record, decides the layout. */
export async function* documentEntries(
  parts: Iterable<Part> | AsyncIterable<Part>,
  analysis: Analysis,
): AsyncGenerator<Entry, void, void> {
  const pace = pacer();
  // promptfoo's defaults may stand after the tests that they apply to.
  const tests: PlacedCase[] = [];
  let around: Envelope | undefined;
  let items = 0;
  let reader: RecordReader | undefined;

  for await (const part of parts) {
    await pace();
    if (!('envelope' in part)) items++;
    if ('problems' in part) yield part;
    else if ('envelope' in part) {
      for (const problem of problemsWithEnvelope(part)) analysis.problems.add(problem);
      noteDefaults(part, analysis);
      around = part;
    } else if (part.list?.format === 'promptfoo') enforceLimit(analysis.limits, 'cases', tests.push(part));
    else if (!reader && !isRecord(part.written)) yield part;
    else {
      reader ??= new RecordReader(part.list?.format === 'genki' ? genki : recognise(part.written), analysis);
      for (const entry of reader.read(part)) yield entry;
    }
  }

  const partial = problemWithPage(around?.envelope, items);
  if (partial) analysis.problems.addFirst({ ...partial, at: { line: around?.lineOf('meta') } });
  if (around && isRecord(around.envelope) && listIn(around.envelope)?.format === 'promptfoo') {
    reader = new RecordReader(promptfooConfiguration(around, tests, analysis), analysis);
    for (const test of tests) for (const entry of reader.read(test)) yield entry;
  }
  reader?.finish();
}

function noteDefaults({ envelope, lineOf }: Envelope, analysis: Analysis): void {
  if (!isRecord(envelope) || !('cases' in envelope)) return;
  const read = readDefaults(envelope.defaults, analysis.limits);
  if (read.ok) analysis.ownDefaults = read.value;
  else
    for (const { at, ...reason } of read.reasons)
      analysis.problems.addFirst({
        ...reason,
        at: { line: lineOf('defaults'), path: ['defaults', at?.path].filter(Boolean).join('.') },
      });
}
