import type { ReactNode } from 'react';
import type { AttemptView, LabelledAnswer } from '#contracts';
import { rubricIn } from '#rules';
import { useUrlState } from '../../../shared/state/url-state.ts';
import { useText } from '../../../shared/text.ts';
import { Section } from '../../../shared/ui/page.tsx';
import { Time } from '../../../shared/ui/time.tsx';
import { OutcomeReasons } from '../../run/case/reasons.tsx';
import { LabelBadge, labellerOf } from './words.tsx';

/** The labels beside the judge's verdict and its grounds. What other checks found is no part of either. */
export function Verdicts({ answer, attempt }: { answer: LabelledAnswer; attempt?: AttemptView }): ReactNode {
  const text = useText();
  const rubric = useUrlState().get('rubric');
  const scores = attempt?.scores.filter(({ judge, evaluator }) => judge && rubricIn(evaluator) === rubric) ?? [];
  const judges = new Set(scores.map(({ judge }) => judge?.model));
  const byPeople = answer.labels.every(({ madeBy }) => madeBy === 'people');
  return (
    <div className="columns review-sides">
      <Section panel level={3} title={text(byPeople ? 'portalReview.opened.people' : 'portalReview.opened.labels')}>
        {answer.labels.map((label, index) => (
          <Opinion key={index} verdict={label.verdict}>
            {labellerOf(text, label)} · <Time at={label.createdAt} />
          </Opinion>
        ))}
      </Section>
      <Section panel level={3} title={text('portalReview.opened.judge')}>
        <Opinion verdict={answer.judgeVerdict}>{[...judges].join(', ')}</Opinion>
        {attempt && <OutcomeReasons attempt={{ ...attempt, scores }} />}
      </Section>
    </div>
  );
}

function Opinion({ verdict, children }: Parameters<typeof LabelBadge>[0] & { children: ReactNode }): ReactNode {
  return (
    <div className="stack tight">
      <p>
        <LabelBadge verdict={verdict} />
      </p>
      <p className="subtle small">{children}</p>
    </div>
  );
}
