import type { ReactNode } from 'react';
import type { PanelFigures, ScoreView } from '#contracts';
import { explain, formatNumber } from '#i18n';
import { evaluatorLabel } from '#rules';
import { usePageLink } from '../../shared/pages.ts';
import { useLanguage, useText } from '../../shared/text.ts';
import { Badge, OUTCOME_LOOKS } from '../../shared/ui/badges.tsx';
import { DataTable } from '../../shared/ui/data-table.tsx';
import { TextLink } from '../../shared/ui/text-link.tsx';

const LOOKS = { pass: OUTCOME_LOOKS.passed, fail: OUTCOME_LOOKS.failed, none: OUTCOME_LOOKS.unscored };

/** How often a run's panel was split, and the way to those answers. */
export function Disagreement({ run, panel: { judged, disputed } }: { run: string; panel: PanelFigures }): ReactNode {
  const text = useText();
  const to = usePageLink()('run', { run, outcome: 'all', panel: 'disputed' });
  if (disputed === 0) return <p>{text('portalProvenance.panel.undisputed')}</p>;
  return (
    <p>
      {text('portalProvenance.panel.disputed', { disputed, judged })}{' '}
      <TextLink to={to}>{text('portalProvenance.panel.see-disputed')}</TextLink>
    </p>
  );
}

export function MemberFigures({ panel }: { panel: PanelFigures }): ReactNode {
  const text = useText();
  const language = useLanguage();
  return (
    <DataTable
      label={text('portalProvenance.panel.members')}
      rows={panel.members}
      keyOf={({ model }) => model}
      columns={[
        { title: text('portal.label.judge'), cell: ({ model }) => model },
        ...(['outvoted', 'withoutVerdict'] as const).map((figure) => ({
          title: text(`portalProvenance.panel.${figure}`),
          isNumber: true,
          cell: (member: PanelFigures['members'][number]) => formatNumber(language, member[figure]),
        })),
      ]}
    />
  );
}

/** How each member voted on each of an attempt's scores. Nothing where no panel judged it. */
export function Votes({ scores }: { scores: ScoreView[] }): ReactNode {
  const text = useText();
  const language = useLanguage();
  const hasSteps = scores.some(({ step }) => step > 1);
  return scores.map(({ evaluator, step, votes }) => {
    if (!votes) return null;
    const given = new Set(votes.map(({ verdict }) => verdict));
    const standing = given.has('pass') && given.has('fail') ? 'split' : given.has('none') ? 'incomplete' : 'unanimous';
    const about = [explain(language, evaluatorLabel(evaluator)), hasSteps && text('portalRuns.case.step', { step })];
    return (
      <div key={`${step} ${evaluator}`} className="stack tight">
        <p>
          <b>{text(`portalProvenance.panel.${standing}`)}</b>{' '}
          <span className="subtle small">{about.filter(Boolean).join(' · ')}</span>
        </p>
        <ul className="plain-list row">
          {votes.map(({ model, verdict }) => (
            <li key={model}>
              <Badge {...LOOKS[verdict]}>{text(`portalProvenance.vote.${verdict}`, { model })}</Badge>
            </li>
          ))}
        </ul>
      </div>
    );
  });
}
