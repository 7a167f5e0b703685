import type { Parameter } from './definition.ts';

export const SERVICE: Parameter = ['--service <name>', 'remote.service'];
export const SPEC_HASH: Parameter = ['--spec-hash <hash>', 'remote.spec-hash'];
export const BRANCH: Parameter = ['--branch <name>', 'remote.branch'];
export const RUN: Parameter = ['<run>', 'runs.run'];

export const PAGING: Parameter[] = [
  ['--limit <n>', 'runs.limit'],
  ['--cursor <cursor>', 'runs.cursor'],
];

export const REPORTS: Parameter[] = [
  ['--junit <file>', 'junit'],
  ['--markdown <file>', 'markdown'],
];

export const PANEL: Parameter = ['--panel <models>', 'panel'];

export const SPENDING: Parameter[] = [
  ['--max-cost <amount>', 'max-cost'],
  ['--estimate', 'estimate'],
];

export const IMPORTING: Parameter[] = [
  ['--sheet <name>', 'import.sheet'],
  ['--map <column=meaning...>', 'import.map'],
  ['--answers <reading>', 'import.answers'],
  ['--choice-by <reading>', 'import.choice-by'],
  ['--list-separator <text>', 'import.list-separator'],
  ['--locale <locale>', 'import.locale'],
  ['--criterion <text>', 'import.criterion'],
  ['--accept-dropped', 'import.accept-dropped'],
  ['--mode <mode>', 'import.mode'],
  ['--pair <row=id...>', 'import.pair'],
  ['--open-locked', 'import.open-locked'],
];

export const OVERWRITE: Parameter = ['--overwrite', 'import.overwrite'];
