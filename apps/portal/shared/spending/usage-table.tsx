import type { ReactNode } from 'react';
import type { UsageSummary } from '#contracts';
import { useLanguage, useText } from '../text.ts';
import { DataTable } from '../ui/data-table.tsx';
import { usageColumns } from './usage-columns.ts';

const PARTS = ['proposals', 'answers', 'judges', 'total'] as const;

type Part = (typeof PARTS)[number];

export function UsageTable({ usage }: { usage: Partial<Record<Part, UsageSummary>> }): ReactNode {
  const text = useText();
  const language = useLanguage();
  const rows = PARTS.flatMap((part) => (usage[part] ? { part, ...usage[part] } : []));
  type Row = (typeof rows)[number];
  return (
    <div className="stack tight">
      <DataTable<Row>
        label={text('portalRuns.cost.title')}
        rows={rows}
        keyOf={({ part }) => part}
        columns={[
          { title: text('portalRuns.cost.what'), cell: ({ part }) => text(`portalRuns.cost.part.${part}`) },
          ...usageColumns(text, language),
        ]}
      />
      <p className="subtle small">{text('portalRuns.cost.legend')}</p>
    </div>
  );
}
