import type { ReactNode } from 'react';
import type { OptimisationView } from '#contracts';
import { usePageLink } from '../../shared/pages.ts';
import { useText } from '../../shared/text.ts';
import { IntervalBar, IntervalHelp } from '../../shared/ui/interval.tsx';
import { Section } from '../../shared/ui/page.tsx';
import { TextLink } from '../../shared/ui/text-link.tsx';

const FLIPS_SHOWN = 5;

export function Holdout({
  baselineRun,
  candidateRun,
  difference,
  counts,
  ...flipped
}: NonNullable<OptimisationView['holdout']>): ReactNode {
  const text = useText();
  const link = usePageLink();
  const both = { run: candidateRun, baseline: baselineRun };
  const leftOut = counts.incomplete + counts.notComparable;
  return (
    <Section title={text('optimiser.holdout')} lead={text('portalOptimiser.holdout-lead')}>
      <div className="stack tight prose">
        <IntervalBar interval={difference} reach={1} />
        {leftOut > 0 && <p>{text('portalRuns.comparison.left-out', { count: leftOut })}</p>}
      </div>
      <div className="columns">
        {(['improved', 'regressed'] as const).map((change) => (
          <Section key={change} level={3} title={text(`optimiser.${change}`, { cases: counts[change] })}>
            {counts[change] > 0 && (
              <ul className="plain-list stack tight">
                {flipped[change].slice(0, FLIPS_SHOWN).map(({ case: id, input }) => (
                  <li key={id}>
                    <TextLink to={link('comparison', { ...both, change, case: id })}>
                      {typeof input === 'string' ? input.slice(0, 120) : id}
                    </TextLink>
                  </li>
                ))}
              </ul>
            )}
          </Section>
        ))}
      </div>
      <p>
        <TextLink to={link('comparison', both)}>{text('portalOptimiser.all-cases')}</TextLink>
      </p>
      <IntervalHelp />
    </Section>
  );
}
