import type { ReactNode } from 'react';
import { useLanguage, useText } from '../../../shared/text.ts';
import { OutcomeBadge } from '../../../shared/ui/badges.tsx';
import { type Finding, headingOf } from './findings.ts';
import '../run.css';

export function FindingList({ findings, hasSteps }: { findings: Finding[]; hasSteps: boolean }): ReactNode {
  if (findings.length === 0) return null;
  return (
    <ul className="plain-list run-findings">
      {findings.map((finding, index) => (
        <FindingItem key={index} finding={finding} hasSteps={hasSteps} />
      ))}
    </ul>
  );
}

function FindingItem({ finding, hasSteps }: { finding: Finding; hasSteps: boolean }): ReactNode {
  const text = useText();
  const title = headingOf(useLanguage(), finding);
  const { outcome, explanation, quote, grade, evidence, rubric, step, deciding } = finding;
  const notes = [
    rubric && text('scores.rubric.name', { name: rubric }),
    hasSteps && text('portalRuns.case.step', { step }),
    !deciding && text('portalRuns.case.informs'),
  ];
  return (
    <li>
      <div>{outcome && <OutcomeBadge outcome={outcome} />}</div>
      <div className="stack tight verbatim">
        <p>
          <b>{title}</b> <span className="subtle small">{notes.filter(Boolean).join(' · ')}</span>
        </p>
        {grade && <p>{text('portalProvenance.grade', { grade })}</p>}
        {explanation && <p>{explanation}</p>}
        {quote && (
          <q className="small">
            <mark className="run-quote" data-outcome={outcome}>
              {quote}
            </mark>
          </q>
        )}
        {evidence && (
          <p className="small">
            {text('portalRuns.passages.says')} <q>{evidence.text}</q>
          </p>
        )}
      </div>
    </li>
  );
}
