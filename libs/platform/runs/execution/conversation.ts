import { randomUUID } from 'node:crypto';
import type { Answer, Case, Limits, ModelCall } from '#contracts';
import { canSend, replyTo } from '#rules';
import type { CapabilityName } from '../../capabilities/index.ts';
import { noSetup, type Service, ServiceFailure, type ServiceRequest } from '../../services/index.ts';
import type { RunRow } from '../entities.ts';
import { type AttemptTask, Phases } from './phases.ts';
import { readAnswer } from './read-answer.ts';

/** All that came of taking a service through a case. Its credentials have yet to be redacted. */
export interface Conversation extends Pick<Phases, 'log' | 'secrets'> {
  /** Fewer than the case has steps where one failed, or could not be sent. */
  answers: Answer[];
}

export interface ConversationTask extends AttemptTask {
  /** Asked before each later step, with the calls so far. */
  mayGoOn?: (calls: ModelCall[]) => Promise<boolean>;
}

/** It lasts for one run, and only the runner knows it: a run names the service. */
export function capabilityNameFor(run: RunRow, worker: string): CapabilityName<Case, ConversationTask, Conversation> {
  return `testing.${run.service}.${run.id}.${worker}`;
}

/** Sets up, sends the steps and cleans up. What the service does wrong is in the log, so it never rejects. */
export async function converse(
  service: Service,
  limits: Limits,
  testCase: Case,
  { mayGoOn, ...task }: ConversationTask,
): Promise<Conversation> {
  const { setup, cleanup } = service;
  const { steps, language } = testCase;
  const phases = new Phases(service, task, randomUUID());
  const answers: Answer[] = [];

  // Repetitions share the case, so a service gets copies that it is free to change.
  const parameters = (): NonNullable<Case['setup']> => structuredClone(testCase.setup ?? {});
  if (setup) await phases.run('setup', 0, async (task) => phases.keep(await setup(parameters(), task)));
  else if (testCase.setup && !cleanup) await phases.run('setup', 0, async () => noSetup(parameters()));

  let history: ServiceRequest['history'] = [];
  for (const [index, step] of steps.entries()) {
    if (phases.failed || !canSend(step, answers.at(-1))) break;
    const { input, newSession } = step;
    const reply = step.reply && replyTo(answers.at(-1)?.pause, step.reply);
    if (newSession && index > 0) [phases.session, history] = [randomUUID(), []];
    const request = structuredClone({ input, reply, history, language });
    const isHeldBack = index > 0 && (await mayGoOn?.(phases.log.flatMap(({ calls }) => calls))) === false;
    const answer = await phases.run('step', index + 1, async (task) => {
      if (isHeldBack) throw new ServiceFailure({ code: 'runs.error.stopped' });
      return readAnswer(await service.invoke(request, task), limits);
    });
    if (!answer) break;
    answers.push(answer);
    history.push({ input, reply, answer });
  }

  if (cleanup) await phases.run('cleanup', 0, (task) => cleanup(parameters(), task));
  phases.close();
  return { answers, log: phases.log, secrets: phases.secrets };
}
