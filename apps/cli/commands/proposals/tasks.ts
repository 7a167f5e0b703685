import type { z } from 'zod';
import { Label, Name, type TaskPreview, type TaskView } from '#contracts';
import { describeExpectedCost, describeTask } from '#rules';
import { EXIT } from '../../exit-codes.ts';
import { follow } from '../../remote/follow.ts';
import { RemoteOptions, type Server } from '../../remote/server.ts';
import { printOutput } from '../../report/output.ts';
import { plainText } from '../../terminal/plain-text.ts';
import type { Terminal } from '../../terminal/terminal.ts';
import { RunCapOption } from '../max-cost.ts';
import { Flag } from '../options.ts';

export const TaskOptions = RemoteOptions.extend({
  testSet: Name,
  model: Label.optional(),
  maxCost: RunCapOption,
  estimate: Flag,
  wait: Flag,
});

/** Tells what a task would take, and then starts it unless only that was asked. Gives the exit code. */
export async function startTask(
  terminal: Terminal,
  server: Server,
  options: z.infer<typeof TaskOptions>,
  preview: TaskPreview,
  start: () => Promise<TaskView>,
): Promise<number> {
  const { model, calls, simulated, estimate } = preview;
  const cost = estimate && describeExpectedCost(terminal.language, estimate);
  const lines = [
    terminal.text('proposals.task.plan', { model, calls }),
    ...(simulated ? [terminal.text('proposals.task.simulated', { model })] : []),
    ...(cost ? [`${terminal.text('proposals.task.cost', { cost })} ${terminal.text('proposals.task.rough')}`] : []),
    ...(estimate?.warnings.map(({ message }) => message) ?? []),
  ].map(plainText);
  if (options.estimate) {
    const refusals = estimate?.refusals.map(({ message }) => plainText(message)) ?? [];
    await printOutput(terminal, options, { value: preview, lines: [...lines, ...refusals] });
    return refusals.length > 0 ? EXIT.error : EXIT.passed;
  }

  terminal.note(lines);
  const started = await start();
  if (options.wait) return waitAndPrint(terminal, server, options, started.id);
  await printTask(terminal, server, options, started);
  terminal.advise(server.advice('proposals.task.follow', `proposals wait --test-set ${started.testSet}`));
  return EXIT.passed;
}

export async function waitAndPrint(
  terminal: Terminal,
  server: Server,
  options: RemoteOptions,
  id: string,
): Promise<number> {
  const { task } = await follow(terminal, async () => {
    const task = await server.read('GET /proposal-tasks/:task', { task: id });
    return { task, state: task.state, trouble: [], message: linesOf(terminal, task)[0] };
  });
  await printTask(terminal, server, options, task);
  return task.state === 'completed' ? EXIT.passed : task.state === 'cancelled' ? EXIT.cancelled : EXIT.error;
}

export function printTask(terminal: Terminal, server: Server, options: RemoteOptions, task: TaskView): Promise<void> {
  return printOutput(terminal, options, {
    value: task,
    lines: [terminal.text(`runs.state.${task.state}`), ...linesOf(terminal, task)],
    link: server.link(`test-sets/${task.testSet}/proposals`),
  });
}

function linesOf(terminal: Terminal, task: TaskView): string[] {
  return describeTask((...words) => terminal.text(...words), task).map(plainText);
}
