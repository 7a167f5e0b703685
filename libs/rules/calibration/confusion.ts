import type { Agreement, Labeller } from '#contracts';
import type { MessageCode } from '#i18n';

/** The confusion table as it is shown: for each label, the answers that the judge passed and those that it failed. */
export function confusionRows(
  { table, unsettled }: Agreement,
  madeBy: Labeller,
): { name: MessageCode; counts: [number, number] }[] {
  return [
    { name: `review.table.${madeBy}-pass`, counts: table[0] },
    { name: `review.table.${madeBy}-fail`, counts: table[1] },
    ...(unsettled.some(Boolean) ? [{ name: 'review.table.unsettled' as const, counts: unsettled }] : []),
  ];
}
