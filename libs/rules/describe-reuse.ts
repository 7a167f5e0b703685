import type { Carried, EstimateView } from '#contracts';
import { formatCost, type Language, translate } from '#i18n';

export function describeCarried(language: Language, { answers, rescored }: Carried): string {
  return [
    translate(language, 'reuse.carried', { count: answers }),
    ...(rescored > 0 ? [translate(language, 'reuse.rescored', { count: rescored })] : []),
  ].join(' ');
}

/** Sentences on what a run of only the changed cases is expected to save. */
export function describeSaving(language: Language, { saving }: Pick<EstimateView, 'saving'>): string[] {
  if (!saving) return [];
  const { answers, calls, cost, notices } = saving;
  const saved = cost?.amount
    ? translate(language, 'reuse.saving.priced', { count: calls, cost: formatCost(language, cost) })
    : translate(language, 'reuse.saving.calls', { count: calls });
  const carried = [translate(language, 'reuse.saving.answers', { count: answers }), ...(calls > 0 ? [saved] : [])];
  return [...(answers > 0 ? [carried.join(' ')] : []), ...notices.map(({ message }) => message)];
}
