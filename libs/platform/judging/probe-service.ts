import { randomUUID } from 'node:crypto';
import type { Message } from '#i18n';
import { redacted } from '#rules';
import { DeadlineError, detailOf, withDeadline } from '../capabilities/index.ts';
import { type Service, ServiceFailure, type Task } from '../services/index.ts';

const SECONDS = 30;

/** Why a run would not reach the service, as far as its kind can tell. */
export async function probeService(
  { probe }: Service,
  place: Pick<Task, 'tenant' | 'actor' | 'service' | 'environment'>,
  keys: string[],
): Promise<Message[]> {
  const secrets = [...keys];
  const id = randomUUID();
  const task: Omit<Task<undefined>, 'signal'> = {
    ...place,
    purpose: 'testing',
    run: id,
    attempt: `${id}-0-0`,
    session: id,
    step: 0,
    context: undefined,
    reportCall: () => undefined,
    reportWait: () => undefined,
    redact: (secret) => void secrets.push(secret),
  };
  try {
    await withDeadline(SECONDS, new AbortController().signal, (signal) => probe?.({ ...task, signal }));
    return [];
  } catch (error) {
    if (error instanceof DeadlineError) return [{ code: 'runs.error.timed-out', params: { seconds: SECONDS } }];
    const threw: Message = { code: 'runs.error.threw', params: { detail: detailOf(error) } };
    return [redacted(error instanceof ServiceFailure ? error.reason : threw, secrets)];
  }
}
