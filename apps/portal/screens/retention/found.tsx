import type { ReactNode } from 'react';
import type { FoundTexts } from '#contracts';
import { usePageLink } from '../../shared/pages.ts';
import { useText } from '../../shared/text.ts';
import { type Column, DataTable } from '../../shared/ui/data-table.tsx';
import { Section } from '../../shared/ui/page.tsx';
import { TroubleNotice } from '../../shared/ui/trouble-notice.tsx';
import { NewTabLink } from './new-tab-link.tsx';

export function FoundCounts({ cases, answers, material, liveAnswers }: FoundTexts): ReactNode {
  const text = useText();
  const counts = [
    cases.total > 0 && text('audit.search.cases', { count: cases.total }),
    answers.total > 0 && text('audit.search.answers', { count: answers.total }),
    material.total > 0 && text('proposals.search.found', { count: material.total }),
    liveAnswers.total > 0 && text('watch.search.found', { count: liveAnswers.total }),
  ];
  return <p>{counts.filter(Boolean).join(' ') || text('portalAudit.search.none')}</p>;
}

type Reach = Pick<FoundTexts, 'kept' | 'leavesOutHoldout'> & { leavesOutLive?: boolean };

export function BeyondReach({ kept, leavesOutHoldout, leavesOutLive }: Reach): ReactNode {
  const text = useText();
  const notes = kept.map(({ kind, name }) => text(`audit.search.kept.${kind}`, { name }));
  if (leavesOutHoldout)
    notes.push(text('portalAudit.search.leaves-out', { permission: text('portal.permission.view-holdout') }));
  if (leavesOutLive) notes.push(text('watch.search.leaves-out', { permission: text('portal.permission.view-live') }));
  return <TroubleNotice trouble={notes.map((message) => ({ message }))} />;
}

export function Found({ cases, answers, material, liveAnswers }: FoundTexts): ReactNode {
  const text = useText();
  const link = usePageLink();
  return (
    <>
      <Places
        title={text('portalAudit.search.cases')}
        {...cases}
        linkTo={({ testSet, case: id, versions }) => link('testSet', { testSet, case: id, version: versions.at(-1) })}
        placeOf={({ testSet, versions }) =>
          text('audit.erasure.versions', { testSet, versions: versions.join(', '), count: versions.length })
        }
      />
      <Places
        title={text('portalAudit.search.answers')}
        {...answers}
        linkTo={({ run, case: id }) => link('run', { run, case: id })}
        placeOf={({ service, testSet }) => text('portalAudit.search.in-run', { service, testSet })}
      />
      <Places
        title={text('proposals.search.title')}
        {...material}
        linkTo={({ kind, testSet }) => link(kind === 'passage' ? 'documents' : 'proposals', { testSet })}
        placeOf={({ kind, testSet }) => text(`proposals.search.${kind}`, { testSet })}
      />
      <Places
        title={text('portalWatch.live.title')}
        {...liveAnswers}
        linkTo={({ service, key }) => link('watch', { service, answer: key })}
        placeOf={({ service }) => service}
      />
    </>
  );
}

interface PlacesProps<Item> {
  title: string;
  total: number;
  items: Item[];
  linkTo: (item: Item) => string;
  placeOf: (item: Item) => string;
}

function Places<Item extends { excerpt: string }>(props: PlacesProps<Item>): ReactNode {
  const text = useText();
  const { title, total, items, linkTo, placeOf } = props;
  if (total === 0) return null;
  const columns: Column<Item>[] = [
    {
      title: text('portalAudit.search.where'),
      cell: (item) => <NewTabLink to={linkTo(item)}>{placeOf(item)}</NewTabLink>,
    },
    { title: text('portalAudit.search.excerpt'), cell: ({ excerpt }) => <span className="verbatim">{excerpt}</span> },
  ];
  return (
    <Section level={3} title={title}>
      <div className="retention-found">
        <DataTable label={title} rows={items} keyOf={(item) => items.indexOf(item)} columns={columns} />
      </div>
      {total > items.length && <p>{text('portalAudit.search.first', { shown: items.length, total })}</p>}
    </Section>
  );
}
