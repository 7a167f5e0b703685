import { createRequire } from 'node:module';
import { Command, CommanderError } from 'commander';
import { AUDIT_COMMANDS } from './definitions/audit.ts';
import type { CommandDefinition, Definition, HelpKey } from './definitions/definition.ts';
import { DOCUMENT_COMMANDS } from './definitions/documents.ts';
import { EVIDENCE_COMMANDS } from './definitions/evidence.ts';
import { LOCAL_COMMANDS } from './definitions/local.ts';
import { MATRIX_COMMANDS } from './definitions/matrix.ts';
import { OPTIMISE_COMMANDS } from './definitions/optimise.ts';
import { PROPOSAL_COMMANDS } from './definitions/proposals.ts';
import { REMOTE_COMMANDS } from './definitions/remote.ts';
import { REVIEW_COMMANDS } from './definitions/review.ts';
import { RUBRIC_COMMANDS } from './definitions/rubrics.ts';
import { WATCH_COMMANDS } from './definitions/watch.ts';
import { EXIT } from './exit-codes.ts';
import { Terminal } from './terminal/terminal.ts';
import { translate } from './commander-wording.ts';

const COMMANDS: Definition[] = [
  ...LOCAL_COMMANDS,
  ...REMOTE_COMMANDS,
  DOCUMENT_COMMANDS,
  PROPOSAL_COMMANDS,
  OPTIMISE_COMMANDS,
  ...MATRIX_COMMANDS,
  RUBRIC_COMMANDS,
  WATCH_COMMANDS,
  ...REVIEW_COMMANDS,
  EVIDENCE_COMMANDS,
  ...AUDIT_COMMANDS,
];

type Perform = (definition: CommandDefinition, command: Command) => Promise<void>;

/** Returns the exit code, once all output has been written. */
export async function runProgram(args: string[]): Promise<number> {
  const terminal = new Terminal(args, process.env);
  // Node's own code for a crash is 1, which would read as a verdict.
  process.on('uncaughtException', (error) => process.exit(explainFailure(terminal, error)));
  let exitCode: number = EXIT.error;
  const perform: Perform = async ({ load, implies }, command) => {
    exitCode = await (await load()).default(terminal, { ...command.optsWithGlobals(), ...implies }, command.args);
  };
  try {
    await defineProgram(terminal, args, perform).parseAsync(args, { from: 'user' });
  } catch (error) {
    exitCode = explainFailure(terminal, error);
  }
  return (await terminal.flush()) ? exitCode : EXIT.error;
}

function defineProgram(terminal: Terminal, args: string[], perform: Perform): Command {
  const help = (key: HelpKey, value: string | number = ''): string => terminal.text(`cli.help.${key}`, { value });
  const define = (parent: Command, definition: Definition): void => {
    const command = translate(parent.command(definition.name), terminal, args).description(help(definition.help));
    command.option('--lang <language>', help('lang'));
    if ('commands' in definition) return definition.commands.forEach((each) => define(command, each));
    for (const [syntax, key, value] of definition.parameters) {
      if (syntax.startsWith('--')) command.option(syntax, help(key, value));
      else command.argument(syntax, help(key, value));
    }
    for (const note of definition.notes ?? []) command.addHelpText('after', () => `\n${help(note)}`);
    command.action(() => perform(definition, command));
  };

  const { version } = createRequire(import.meta.url)('#package') as { version: string };
  const program = translate(new Command('etterprov'), terminal, args)
    .helpCommand('help [command]', help('help'))
    // Without this, the program would read `--version` after a command, or as an option's value, as its own.
    .enablePositionalOptions()
    .description(help('program'))
    .option('--lang <language>', help('lang'))
    .version(version, '-V, --version', help('version'));
  // Wording the help of every command would be a tenth of a short one's time.
  const named = COMMANDS.find(({ name }) => name === args[0]);
  for (const definition of named ? [named] : COMMANDS) define(program, definition);
  return program;
}

function explainFailure(terminal: Terminal, error: unknown): number {
  if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.passed : EXIT.error;
  terminal.noteFailure(error);
  return EXIT.error;
}
