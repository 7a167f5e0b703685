import type { MessageCode } from '#i18n';
import type { Terminal } from '../terminal/terminal.ts';

type Within<Code> = Code extends `cli.help.${infer Key}` ? Key : never;
export type HelpKey = Within<MessageCode>;

/** An option or an argument as commander writes it, its help, and any default that the help names. */
export type Parameter = [syntax: string, help: HelpKey, value?: string | number];

type Action = (terminal: Terminal, options: unknown, args: string[]) => Promise<number>;

export interface CommandDefinition {
  name: string;
  help: HelpKey;
  parameters: Parameter[];
  /** Shown after the options. */
  notes?: HelpKey[];
  /** Options that the command's name stands for. */
  implies?: object;
  /** Loaded only when the command is run, so that help comes at once, and no command pays for another's imports. */
  load: () => Promise<{ default: Action }>;
}

export type Definition = CommandDefinition | { name: string; help: HelpKey; commands: Definition[] };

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
  ['--list-separator <text>', 'import.list-separator'],
  ['--locale <locale>', 'import.locale'],
  ['--criterion <text>', 'import.criterion'],
  ['--accept-dropped', 'import.accept-dropped'],
];
