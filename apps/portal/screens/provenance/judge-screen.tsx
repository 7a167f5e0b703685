import type { ReactNode } from 'react';
import type { JudgeReliance } from '#contracts';
import { usePages } from '../../shared/api/hooks.ts';
import { usePageLink, usePathParam } from '../../shared/pages.ts';
import { useText } from '../../shared/text.ts';
import { RunStateBadge } from '../../shared/ui/badges.tsx';
import { DataTable } from '../../shared/ui/data-table.tsx';
import { Loaded } from '../../shared/ui/loaded.tsx';
import { Page, Section } from '../../shared/ui/page.tsx';
import { Paged } from '../../shared/ui/paged.tsx';
import { StartedCell } from '../../shared/ui/run-cells.tsx';
import { TextLink } from '../../shared/ui/text-link.tsx';
import { Time } from '../../shared/ui/time.tsx';
import { Identity, judgeName } from './identity.tsx';

export default function Judge(): ReactNode {
  const text = useText();
  const query = usePages('/judges/:judge/provenance', { judge: usePathParam('judge') });
  const count = query.data?.releases.length;
  return (
    <Page
      title={query.data ? judgeName(text, query.data.judge) : text('portal.label.judge')}
      lead={
        count !== undefined &&
        (count > 0 ? text('portalProvenance.judge.relied', { count }) : text('portalProvenance.judge.not-relied'))
      }
    >
      <Loaded query={query}>
        {({ judge, releases }) => (
          <>
            <Section
              panel
              title={text('portalProvenance.identity.title')}
              lead={text('portalProvenance.identity.lead')}
            >
              <Identity judge={judge} />
            </Section>
            {releases.length > 0 && <Releases releases={releases} />}
            <Section title={text('portalProvenance.judge.runs')}>
              <Paged query={query} empty={null}>
                {(runs) => <Runs runs={runs} />}
              </Paged>
            </Section>
          </>
        )}
      </Loaded>
    </Page>
  );
}

function Releases({ releases }: Pick<JudgeReliance, 'releases'>): ReactNode {
  const text = useText();
  const link = usePageLink();
  const title = text('portalProvenance.judge.releases');
  return (
    <Section title={title}>
      <DataTable
        label={title}
        rows={releases}
        keyOf={({ service, version }) => `${service} ${version}`}
        columns={[
          {
            title: text('portalProvenance.judge.version'),
            cell: ({ service, version, withdrawn }) => (
              <TextLink to={link('version', { service, version })}>
                {text(withdrawn ? 'statements.withdrawal.release' : 'portalProvenance.judge.release', {
                  service,
                  version,
                })}
              </TextLink>
            ),
          },
          { title: text('portalProvenance.judge.published'), cell: ({ publishedAt }) => <Time at={publishedAt} /> },
          {
            title: text('portalProvenance.judge.published-by'),
            cell: ({ publishedBy: actor, overridden }) =>
              overridden ? text('portalProvenance.judge.overridden', { actor }) : actor,
          },
        ]}
      />
    </Section>
  );
}

function Runs({ runs }: { runs: JudgeReliance['items'] }): ReactNode {
  const text = useText();
  const link = usePageLink();
  return (
    <DataTable
      label={text('portalProvenance.judge.runs')}
      rows={runs}
      keyOf={({ id }) => id}
      columns={[
        {
          title: text('portal.label.started'),
          cell: ({ id, createdAt }) => <StartedCell to={link('provenance', { run: id })} at={createdAt} />,
        },
        { title: text('portal.label.service'), cell: ({ service }) => service },
        { title: text('portal.label.test-set'), cell: ({ testSet }) => testSet },
        {
          title: text('portal.label.result'),
          cell: ({ state, counts }) =>
            state === 'completed' ? text('portal.passed-of', counts) : <RunStateBadge state={state} />,
        },
        {
          title: text('portalProvenance.judge.role'),
          cell: ({ onPanel }) => text(onPanel ? 'portalProvenance.judge.as-member' : 'portalProvenance.judge.as-judge'),
        },
      ]}
    />
  );
}
