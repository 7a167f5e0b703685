import type { ParityView, RunSummary, RunView } from '#contracts';
import type { AttemptReader } from '../content/shown-attempts.ts';
import { plainJson } from '../terminal/plain-text.ts';
import type { Terminal } from '../terminal/terminal.ts';
import { attemptLines, everyAttemptOf } from './attempts.ts';
import { kindLines } from './parity.ts';
import { summaryLines } from './summary.ts';

export interface PrintOptions {
  json: boolean;
  includeContent: boolean;
  /** Lists them all even without their content. */
  everyAttempt?: boolean;
}

/** Prints a run as the API gives it, so it may come from this process or from a server. */
export async function printRun(
  terminal: Terminal,
  run: RunView,
  read: AttemptReader,
  options: PrintOptions,
  readParity?: () => Promise<ParityView>,
): Promise<void> {
  if (options.json) {
    await writeRunJson(terminal, run, read, options);
    return terminal.write('\n');
  }
  const parity = run.state === 'completed' && (await readParity?.());
  await terminal.print([...summaryLines(terminal, run), ...(parity ? kindLines(terminal, parity) : [])]);
  for await (const lines of attemptLines(terminal, run, read, { all: listsAll(options) })) await terminal.print(lines);
}

export function writeRunJson(
  terminal: Terminal,
  run: RunSummary,
  read: AttemptReader,
  options: PrintOptions,
): Promise<void> {
  if (!listsAll(options)) return terminal.write(plainJson(run));
  return writeJsonWith(terminal, run, 'attempts', everyAttemptOf(read), (each) => terminal.write(plainJson(each)));
}

/** An object that ends in a list. The list may be more than fits in memory, so each item is written as it is read. */
export async function writeJsonWith<Item>(
  terminal: Terminal,
  object: object,
  name: string,
  items: AsyncIterable<Item> | Item[],
  writeItem: (item: Item) => Promise<void>,
): Promise<void> {
  await terminal.write(`${plainJson(object).slice(0, -1)},"${name}":[`);
  let separator = '\n';
  for await (const item of items) {
    await terminal.write(separator);
    await writeItem(item);
    separator = ',\n';
  }
  await terminal.write('\n]}');
}

function listsAll({ includeContent, everyAttempt = false }: PrintOptions): boolean {
  return includeContent || everyAttempt;
}
