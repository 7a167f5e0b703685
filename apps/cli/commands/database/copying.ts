import { EtterprovError } from '#contracts';
import type { Copied } from '#database';
import type { Message } from '#i18n';
import { EXIT } from '../../exit-codes.ts';
import { Failure } from '../../failure.ts';
import type { Terminal } from '../../terminal/terminal.ts';

export async function reportCopy(terminal: Terminal, copying: Promise<Copied>, done: Message): Promise<number> {
  const { tables, rows, unfinished } = await copying.catch(databaseFailure);
  await terminal.print([
    terminal.explain(done),
    terminal.text('database.checked', { tables, rows }),
    ...(unfinished > 0 ? [terminal.text('database.unfinished', { count: unfinished })] : []),
  ]);
  return EXIT.passed;
}

export function databaseFailure(error: NodeJS.ErrnoException): never {
  if (error instanceof EtterprovError) throw error;
  throw new Failure({ code: 'database.failed', params: { detail: error.message || (error.code ?? error.name) } });
}
