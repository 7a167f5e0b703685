import type { ReactNode } from 'react';
import type { Case, DocumentList } from '#contracts';
import { useWrite } from '../../shared/api/hooks.ts';
import { usePageLink } from '../../shared/pages.ts';
import { useText } from '../../shared/text.ts';
import { Action } from '../../shared/ui/action.tsx';
import { type Column, DataTable } from '../../shared/ui/data-table.tsx';
import { Section } from '../../shared/ui/page.tsx';
import { ProblemAlert } from '../../shared/ui/problem.tsx';
import { TextLink } from '../../shared/ui/text-link.tsx';
import { openingOf } from '../test-sets/cases/facts.ts';

/** The cases whose quotes are gone. Taking the quote off a case clears its flag. */
export function Flagged({ testSet, list }: { testSet: string; list: DocumentList }): ReactNode {
  const text = useText();
  const link = usePageLink();
  const edit = useWrite('POST /test-sets/:testSet/edits', { testSet });
  if (list.flagged.length === 0) return null;

  // The split is left out, since sending `open` would unlock the case.
  const keep = ({ split: _split, origin, ...rest }: Case): void =>
    edit.mutate({
      basedOn: list.testSetVersion,
      put: [{ ...rest, origin: { ...origin, document: { ...origin?.document, quote: undefined } } }],
    });
  const columns: Column<Case>[] = [
    {
      title: text('portalTestSets.case.input'),
      cell: (each) => <TextLink to={link('testSet', { testSet, case: each.id })}>{openingOf(each)}</TextLink>,
    },
    {
      title: text('documents.flagged.quote'),
      cell: ({ origin }) => (
        <>
          <q className="verbatim">{origin?.document?.quote}</q>
          <p className="subtle small verbatim">{origin?.document?.name}</p>
        </>
      ),
    },
    {
      title: text('documents.flagged.checked'),
      cell: (each) => (
        <Action needs="manage" variant="secondary" data-size="sm" loading={edit.isPending} onClick={() => keep(each)}>
          {text('documents.flagged.keep')}
        </Action>
      ),
    },
  ];
  const title = text('documents.flagged.title');
  return (
    <Section title={title} lead={text('documents.flagged.lead')}>
      <ProblemAlert error={edit.error} />
      <DataTable label={title} columns={columns} rows={list.flagged} keyOf={({ id }) => id} />
    </Section>
  );
}
