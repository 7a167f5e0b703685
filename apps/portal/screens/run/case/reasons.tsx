import { Alert } from '@digdir/designsystemet-react';
import type { ReactNode } from 'react';
import type { AttemptView } from '#contracts';
import { useLanguage, useText } from '../../../shared/text.ts';
import { OutcomeBadge, Simulated } from '../../../shared/ui/badges.tsx';
import { Votes } from '../../provenance/panel.tsx';
import { type Finding, findingsOf } from './findings.ts';

/** Why an attempt came out as it did. */
export function Reasons({ attempt: { scores, error, outcome, erased } }: { attempt: AttemptView }): ReactNode {
  const text = useText();
  const findings = findingsOf(useLanguage(), scores);
  const hasSteps = scores.some(({ step }) => step > 1);
  return (
    <>
      {erased && <Alert data-color="info">{text('audit.erased')}</Alert>}
      {outcome !== 'passed' && outcome !== 'failed' && <p>{text(`portalRuns.meaning.${outcome}`)}</p>}
      {error && (
        <Alert data-color="warning" className="verbatim">
          {error.message}
        </Alert>
      )}
      {findings.length > 0 && (
        <ul className="plain-list run-findings">
          {findings.map((finding, index) => (
            <FindingItem key={index} finding={finding} hasSteps={hasSteps} />
          ))}
        </ul>
      )}
      <Votes scores={scores} />
      {scores.some(({ judge }) => judge?.simulated) && (
        <p className="row subtle small">
          <Simulated />
          {text('portalRuns.judges.simulated')}
        </p>
      )}
    </>
  );
}

export function FindingItem({ finding, hasSteps }: { finding: Finding; hasSteps: boolean }): ReactNode {
  const text = useText();
  const { title, outcome, explanation, quote, grade, step, deciding } = finding;
  const notes = [hasSteps && text('portalRuns.case.step', { step }), !deciding && text('portalRuns.case.informs')];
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
      </div>
    </li>
  );
}

export function Hidden(): ReactNode {
  const text = useText();
  return (
    <Alert data-color="info">
      {text('portalRuns.case.hidden', { permission: text('portal.permission.view-holdout') })}
    </Alert>
  );
}
