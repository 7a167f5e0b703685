import type { Answer, Input, Pause, Reply, Step } from '#contracts';

/** Whether a step can follow this answer. Where it cannot, the conversation ends. */
export function canSend({ reply, newSession }: Step, previous: Answer | undefined): boolean {
  const pause = newSession ? undefined : previous?.pause;
  return reply ? pause !== undefined && fits(reply, pause) : pause === undefined;
}

function fits(reply: Reply, { kind, options }: Pause): boolean {
  if (reply.cancel) return true;
  const chosen = reply.choices ?? (reply.choice === undefined ? [] : [reply.choice]);
  return reply[kind] !== undefined && chosen.every((choice) => options?.includes(choice) ?? true);
}

/** What the user says in a step, as text. */
export function saidIn({ input, reply }: { input?: Input; reply?: Reply }): string {
  const said = input ?? reply?.text ?? reply?.choice ?? reply;
  return typeof said === 'string' ? said : JSON.stringify(said);
}
