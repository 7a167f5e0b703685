import type { ReactNode } from 'react';
import type { UsageView } from '#contracts';
import { useLanguage, useText } from '../../shared/text.ts';
import { usageColumns } from '../../shared/spending/usage-columns.ts';
import { DataTable } from '../../shared/ui/data-table.tsx';

export function Lines({ lines }: Pick<UsageView, 'lines'>): ReactNode {
  const text = useText();
  const rows = lines.map(({ usage, ...line }) => ({ ...line, ...usage }));
  return (
    <DataTable<(typeof rows)[number]>
      label={text('portalSpending.usage.lines')}
      rows={rows}
      keyOf={({ service, model, purpose }) => JSON.stringify([service, model, purpose])}
      columns={[
        { title: text('spending.usage.service'), cell: ({ service }) => service ?? text('spending.usage.no-service') },
        { title: text('spending.usage.model'), cell: ({ model }) => model },
        { title: text('spending.usage.purpose'), cell: ({ purpose }) => text(`spending.purpose.${purpose}`) },
        ...usageColumns(text, useLanguage()),
      ]}
    />
  );
}
