import { existsSync } from 'node:fs';
import { writeFile } from 'node:fs/promises';
import { EXIT } from '../exit-codes.ts';
import { Failure } from '../failure.ts';
import { FIRST_FILES, FIRST_VARIABLES, firstFiles } from '../local/first-files.ts';
import type { Terminal } from '../terminal/terminal.ts';
import { LanguageOption, readOptions } from './options.ts';

export default async function initCommand(terminal: Terminal, given: unknown): Promise<number> {
  readOptions(LanguageOption, given);
  const path = Object.values(FIRST_FILES).find((each) => existsSync(each));
  if (path) throw new Failure({ code: 'cli.init.exists', params: { path } });
  for (const [name, text] of Object.entries(firstFiles(terminal))) await writeFile(name, text, { flag: 'wx' });

  const names = { ...FIRST_FILES, ...FIRST_VARIABLES };
  await terminal.print([
    terminal.text('cli.init.written', names),
    '',
    `1. ${terminal.text('cli.init.next.keys', names)}`,
    `2. ${terminal.text('cli.init.next.run')}`,
    `   etterprov run ${FIRST_FILES.cases}`,
    `3. ${terminal.text('cli.init.next.serve', names)}`,
    '   etterprov serve',
  ]);
  return EXIT.passed;
}
