import { z } from 'zod';
import { Name } from '#contracts';
import { EXIT } from '../../exit-codes.ts';
import { Failure } from '../../failure.ts';
import { SAFE_TO_REPEAT } from '../../remote/connection.ts';
import { RemoteOptions, Server } from '../../remote/server.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { readOptions } from '../options.ts';
import { printTask, waitAndPrint } from './tasks.ts';

const Options = RemoteOptions.extend({ testSet: Name, action: z.enum(['wait', 'cancel']) });

/** On the test set's task that is running, or else its newest. */
export default async function actCommand(terminal: Terminal, given: unknown): Promise<number> {
  const options = readOptions(Options, given);
  const { testSet, action } = options;
  const server = await Server.connect(terminal, options, { wait: action === 'wait' });
  const { items } = await server.read('GET /test-sets/:testSet/proposal-tasks', { testSet });
  const task = (items.find(({ state }) => state === 'running') ?? items[0])?.id;
  if (!task) throw new Failure({ code: 'errors.task-not-found' });
  if (action === 'wait') return waitAndPrint(terminal, server, options, task);
  const cancelled = await server.change('POST /proposal-tasks/:task/cancel', { task, ifUncertain: SAFE_TO_REPEAT });
  await printTask(terminal, server, options, cancelled);
  return EXIT.passed;
}
