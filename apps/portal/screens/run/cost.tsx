import type { ReactNode } from 'react';
import type { Cost, UsageSummary } from '#contracts';
import { formatCost, formatNumber, type Language, UNKNOWN } from '#i18n';
import { useLanguage, useText } from '../../shared/text.ts';
import { DataTable } from '../../shared/ui/data-table.tsx';

const PARTS = ['answers', 'judges', 'total'] as const;
const AMOUNTS = ['calls', 'inputTokens', 'outputTokens'] as const;

type Part = (typeof PARTS)[number];

/** Currencies are never added up. */
export function formatCosts(language: Language, costs: Cost[]): string {
  return costs.map((cost) => formatCost(language, cost)).join('; ') || UNKNOWN;
}

export function UsageTable({ usage }: { usage: Partial<Record<Part, UsageSummary>> }): ReactNode {
  const text = useText();
  const language = useLanguage();
  const rows = PARTS.flatMap((part) => (usage[part] ? { part, ...usage[part] } : []));
  type Row = (typeof rows)[number];
  return (
    <div className="stack tight">
      <DataTable
        label={text('portalRuns.cost.title')}
        rows={rows}
        keyOf={({ part }) => part}
        columns={[
          { title: text('portalRuns.cost.what'), cell: ({ part }) => text(`portalRuns.cost.part.${part}`) },
          ...AMOUNTS.map((amount) => ({
            title: text(`portalRuns.cost.amount.${amount}`),
            cell: (row: Row) => formatNumber(language, row[amount]),
            isNumber: true,
          })),
          { title: text('portalRuns.cost.title'), cell: ({ costs }) => formatCosts(language, costs), isNumber: true },
        ]}
      />
      <p className="subtle small">{text('portalRuns.cost.legend')}</p>
    </div>
  );
}
