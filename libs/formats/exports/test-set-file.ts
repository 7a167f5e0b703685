import { isDeepStrictEqual } from 'node:util';
import type { Case, Defaults, Expected, TestSetFormat, TestSetVersionView } from '#contracts';
import { withDefaults, withoutDefaults } from '#rules';
import { yaml } from '../documents/yaml-library.ts';
import { caseSheet, cellsOf, writtenForm } from './case-sheet.ts';
import { type ExportedFile, fileOf, jsonlOf, pastExcel, tableOf, type FileChoice } from './file.ts';
import { type Items, mapped, MOST_IN_A_CELL, wordsIn } from './sheet.ts';

/** The library's blocks of several lines lose the spaces in a text that has nothing else. */
const YAML_STYLE = { lineWidth: 0, aliasDuplicateObjects: false, blockQuote: false, doubleQuotedAsJSON: true };

/** A file that imports again as the same cases. For xlsx, `cases` is read twice. */
export async function testSetFile(
  version: Pick<TestSetVersionView, 'testSet' | 'version' | 'cases'> & { defaults?: Defaults },
  cases: () => Items<Case>,
  { format, language }: FileChoice<TestSetFormat>,
): Promise<ExportedFile> {
  const stem = `${version.testSet}-v${version.version}`;
  if (format === 'jsonl') return fileOf(stem, format, jsonlOf(mapped(cases(), writtenForm)));
  if (format === 'yaml') return fileOf(stem, format, yamlOf(cases(), version.defaults));

  const t = wordsIn(language);
  // Checked before the download starts: a cut text would change the case, and a stream cannot explain why it stops.
  for await (const testCase of format === 'xlsx' ? cases() : []) {
    // No cell is longer than its case's JSON, which is far cheaper to make.
    if (JSON.stringify(testCase).length <= MOST_IN_A_CELL) continue;
    if (Object.values(cellsOf(t, testCase)).some((cell?: string) => cell && cell.length > MOST_IN_A_CELL)) {
      throw pastExcel('excelCell', MOST_IN_A_CELL, { code: 'exports.too-long', at: { case: testCase.id } });
    }
  }
  const sheet = caseSheet(
    t,
    mapped(cases(), (testCase) => cellsOf(t, testCase)),
  );
  return fileOf(stem, format, tableOf([sheet], version.cases, { format, language }));
}

async function* yamlOf(cases: Items<Case>, defaults?: Defaults): AsyncGenerator<string> {
  if (Object.keys(defaults?.expected ?? {}).length > 0) yield yaml().stringify({ defaults }, YAML_STYLE);
  yield 'cases:\n';
  yield* mapped(cases, (each) => yaml().stringify([writtenForm(ownPartOf(each, defaults?.expected))], YAML_STYLE));
}

/** A default that the case repeated would be its own, and win over a change of the file's defaults. */
function ownPartOf(testCase: Case, defaults: Expected = {}): Case {
  const own = withoutDefaults(testCase, defaults);
  return isDeepStrictEqual(withDefaults(own, defaults), testCase) ? own : testCase;
}
