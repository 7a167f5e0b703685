import type { Cost, UsageSummary } from '#contracts';
import { formatCost, formatNumber, type Language, UNKNOWN } from '#i18n';
import type { Text } from '../text.ts';
import type { Column } from '../ui/data-table.tsx';

const AMOUNTS = ['calls', 'inputTokens', 'outputTokens'] as const;

/** Currencies are never added up. */
export function formatCosts(language: Language, costs: Cost[]): string {
  return costs.map((cost) => formatCost(language, cost)).join('; ') || UNKNOWN;
}

export function usageColumns(text: Text, language: Language): Column<UsageSummary>[] {
  return [
    ...AMOUNTS.map((amount) => ({
      title: text(`portalRuns.cost.amount.${amount}`),
      cell: (row: UsageSummary) => formatNumber(language, row[amount]),
      isNumber: true,
    })),
    {
      title: text('portalRuns.cost.title'),
      cell: ({ costs }) => formatCosts(language, costs),
      isNumber: true,
    },
  ];
}
