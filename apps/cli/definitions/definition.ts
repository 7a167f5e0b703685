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

/** A command that talks to a server, with the options that all of those have. */
export function remote({ parameters, notes = [], ...command }: CommandDefinition): CommandDefinition {
  return {
    ...command,
    parameters: [
      ...parameters,
      ['--json', 'json'],
      ['--reason <text>', 'remote.reason'],
      ['--url <address>', 'remote.url'],
      ['--tenant <name>', 'remote.tenant'],
    ],
    notes: ['remote.key', ...notes],
  };
}
