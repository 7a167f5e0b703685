import type { ReactNode } from 'react';
import type { EvidenceRunOutline } from '#contracts';
import { usePageLink } from '../../../shared/pages.ts';
import { useText } from '../../../shared/text.ts';
import { type Column, DataTable } from '../../../shared/ui/data-table.tsx';
import { Section } from '../../../shared/ui/page.tsx';
import { SimulatedJudges } from '../../../shared/ui/simulated.tsx';
import { TextLink } from '../../../shared/ui/text-link.tsx';
import { Time } from '../../../shared/ui/time.tsx';

export function RunsBehind({ runs }: { runs: EvidenceRunOutline[] }): ReactNode {
  const text = useText();
  const link = usePageLink();
  const title = text('evidence.report.runs.title');
  const columns: Column<EvidenceRunOutline>[] = [
    {
      title: text('evidence.report.runs.run'),
      cell: ({ id, testSet, testSetVersion }) => (
        <TextLink to={link('run', { run: id })}>
          {text('evidence.run.test-set', { testSet, version: testSetVersion })}
        </TextLink>
      ),
    },
    {
      title: text('portalEvidence.runs.of'),
      cell: ({ role, stopped, carried }) =>
        [
          text(`evidence.run.${role}`),
          ...(stopped ? [text('evidence.run.stopped')] : []),
          ...(carried ? [text('reuse.in-evidence', { count: carried.answers })] : []),
        ].join(', '),
    },
    { title: text('portal.label.ended'), cell: ({ endedAt }) => endedAt && <Time at={endedAt} /> },
    {
      title: text('portal.label.judge'),
      cell: ({ id, judges }) =>
        judges.length === 0 ? (
          text('portalEvidence.runs.no-judge')
        ) : (
          <span className="row">
            <TextLink to={link('provenance', { run: id })}>{judges.map(({ model }) => model).join(', ')}</TextLink>
            <SimulatedJudges judges={judges} />
          </span>
        ),
    },
    {
      title: text('runs.outcome.passed'),
      isNumber: true,
      cell: ({ counts: { passed, total } }) => text('portalEvidence.runs.passed', { passed, total }),
    },
  ];
  return (
    <Section title={title} lead={text('portalEvidence.runs.lead')}>
      <DataTable label={title} columns={columns} rows={runs} keyOf={({ id }) => id} />
    </Section>
  );
}
