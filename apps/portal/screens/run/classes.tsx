import { Table } from '@digdir/designsystemet-react';
import type { ReactNode } from 'react';
import { type Confusion, OTHER_CLASS, type RunView } from '#contracts';
import { formatNumber, UNKNOWN } from '#i18n';
import { matrixOf, mistakesIn, precisionOf, recallOf } from '#rules';
import { useUrlState } from '../../shared/state/url-state.ts';
import { type Text, useLanguage, useText } from '../../shared/text.ts';
import { DataTable } from '../../shared/ui/data-table.tsx';
import { IntervalBar } from '../../shared/ui/interval.tsx';
import { Section } from '../../shared/ui/page.tsx';
import { TextLink } from '../../shared/ui/text-link.tsx';
import { NO_FILTER } from './filter.ts';

/** Past this many classes, a grid is mostly empty and too wide to read. */
const WIDEST_GRID = 20;

export function className(text: Text, name: string): string {
  return name === OTHER_CLASS ? text('runs.other-class') : name;
}

export function Classes({ run: { metrics }, confusion }: { run: RunView; confusion: Confusion }): ReactNode {
  const text = useText();
  const matrix = matrixOf(confusion);
  const bar = (name: string): ReactNode => (metrics[name]?.n ? <IntervalBar interval={metrics[name]} /> : UNKNOWN);
  return (
    <>
      <Section title={text('runs.classes.title')} lead={text('portalRuns.classes.lead')}>
        <DataTable
          label={text('runs.classes.title')}
          rows={matrix.classes}
          keyOf={(name) => name}
          columns={[
            { title: text('runs.classes.class'), cell: (name) => name },
            { title: text('runs.classes.precision'), cell: (name) => bar(precisionOf(name)) },
            { title: text('runs.classes.recall'), cell: (name) => bar(recallOf(name)) },
          ]}
        />
      </Section>
      <Section title={text('runs.classes.matrix')} lead={text('portalRuns.classes.matrix-lead')}>
        {matrix.classes.length > WIDEST_GRID ? <Mistakes confusion={confusion} /> : <Grid {...matrix} />}
      </Section>
    </>
  );
}

function Grid({ classes, answers, count }: ReturnType<typeof matrixOf>): ReactNode {
  const text = useText();
  return (
    <div className="panel run-matrix">
      <Table aria-label={text('runs.classes.matrix')}>
        <thead>
          <tr>
            <th scope="col">{text('runs.classes.corner')}</th>
            {answers.map((answered) => (
              <th key={answered} scope="col">
                {className(text, answered)}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {classes.map((label) => (
            <tr key={label}>
              <th scope="row">{label}</th>
              {answers.map((answered) => (
                <td key={answered} data-right={label === answered || undefined}>
                  <Cell label={label} answered={answered} attempts={count(label, answered)} />
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </Table>
    </div>
  );
}

function Mistakes({ confusion }: { confusion: Confusion }): ReactNode {
  const text = useText();
  return (
    <DataTable
      label={text('runs.classes.matrix')}
      rows={mistakesIn(confusion)}
      keyOf={({ label, answered }) => JSON.stringify([label, answered])}
      columns={[
        { title: text('runs.classes.expected'), cell: ({ label }) => label },
        { title: text('runs.classes.answered'), cell: ({ answered }) => className(text, answered) },
        { title: text('runs.classes.attempts'), isNumber: true, cell: (cell) => <Cell {...cell} /> },
      ]}
    />
  );
}

function Cell({ label, answered, attempts }: Confusion[number]): ReactNode {
  const text = useText();
  const url = useUrlState();
  const number = formatNumber(useLanguage(), attempts);
  if (attempts === 0) return <span className="subtle">{number}</span>;
  return (
    <TextLink
      to={url.linkWith({ ...NO_FILTER, view: 'answers', label, answered })}
      aria-label={`${number}: ${text('portalRuns.classes.cell', { label, answered: className(text, answered) })}`}
      onClick={() => document.getElementById('run-answers')?.focus()}
    >
      {number}
    </TextLink>
  );
}
