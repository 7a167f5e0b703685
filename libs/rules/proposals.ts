import { OriginKind, type TaskView } from '#contracts';
import type { MessageCode, MessageParams } from '#i18n';

type Words = (code: MessageCode, params?: MessageParams) => string;

/** What proposed a case, and which model wrote it. A later version's evidence may hold a kind that has no words here. */
export function describeOrigin(
  text: Words,
  { kind, model, simulated }: { kind: string; model?: string; simulated?: boolean },
): string {
  const known = OriginKind.safeParse(kind).data;
  const what = known ? text(`proposals.origin.${known}`) : kind;
  if (simulated && !model) return `${what} ${text('proposals.origin.simulated')}`;
  return model ? `${what} ${text(`proposals.origin.${simulated ? 'by-simulated' : 'by-model'}`, { model })}` : what;
}

/** How far a task has come, what it left out, and why it stopped. */
export function describeTask(
  text: Words,
  { model, done, calls, proposed, failed, dropped, notes }: TaskView,
): string[] {
  return [
    text('proposals.task.progress', { model, done, calls, proposed }),
    ...dropped.map(({ cause, count }) => text(`proposals.task.dropped.${cause}`, { n: count })),
    ...(failed > 0 ? [text('proposals.task.failed', { n: failed })] : []),
    ...notes.map(({ message }) => message),
  ];
}
