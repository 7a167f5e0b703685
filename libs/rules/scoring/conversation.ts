import type { Input, Reply } from '#contracts';

/** What the user says in a step, as text. */
export function saidIn({ input, reply }: { input?: Input; reply?: Reply }): string {
  const said = input ?? reply?.text ?? reply?.choice ?? reply ?? '';
  return typeof said === 'string' ? said : JSON.stringify(said);
}
