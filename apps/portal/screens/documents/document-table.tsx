import type { ReactNode } from 'react';
import type { DocumentView } from '#contracts';
import { formatNumber } from '#i18n';
import { useUrlState } from '../../shared/state/url-state.ts';
import { useLanguage, useText } from '../../shared/text.ts';
import { type Column, DataTable } from '../../shared/ui/data-table.tsx';
import { TextLink } from '../../shared/ui/text-link.tsx';

export function DocumentTable({ documents }: { documents: DocumentView[] }): ReactNode {
  const text = useText();
  const language = useLanguage();
  const url = useUrlState();
  const figure = (title: string, of: (document: DocumentView) => number): Column<DocumentView> => ({
    title,
    isNumber: true,
    cell: (document) => formatNumber(language, of(document)),
  });
  const columns: Column<DocumentView>[] = [
    {
      title: text('proposals.origin.source'),
      cell: ({ id, name, blankPages }) => (
        <>
          <TextLink to={url.linkWith({ document: id })} className="verbatim">
            {name}
          </TextLink>
          {blankPages > 0 && <p className="subtle small">{text('documents.blank-pages', { count: blankPages })}</p>}
        </>
      ),
    },
    figure(text('portalTestSets.version'), ({ version }) => version),
    figure(text('documents.column.passages'), ({ passages }) => passages),
    figure(text('documents.column.with-cases'), ({ withCases }) => withCases),
    figure(text('documents.column.with-proposals'), ({ withProposals }) => withProposals),
    figure(text('documents.column.without'), (each) => each.passages - each.withCases - each.withProposals),
  ];
  return <DataTable label={text('documents.title')} columns={columns} rows={documents} keyOf={({ id }) => id} />;
}
