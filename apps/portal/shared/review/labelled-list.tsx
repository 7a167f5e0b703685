import type { ReactNode } from 'react';
import type { LabelledAnswer, Verdict } from '#contracts';
import { excerpt, saidIn } from '#rules';
import { useWrite } from '../api/hooks.ts';
import { usePageLink } from '../pages.ts';
import { useMay } from '../session.ts';
import { useText } from '../text.ts';
import { Action } from '../ui/action.tsx';
import { Badge, type Look, OUTCOME_LOOKS } from '../ui/badges.tsx';
import { ProblemAlert } from '../ui/problem.tsx';
import { TextLink } from '../ui/text-link.tsx';
import './review.css';

const LOOKS: Record<Verdict, Look> = {
  pass: OUTCOME_LOOKS.passed,
  fail: OUTCOME_LOOKS.failed,
  unsure: OUTCOME_LOOKS.unscored,
};

/** Each answer with its labels beside the judge's verdict. */
export function LabelledList({ answers }: { answers: LabelledAnswer[] }): ReactNode {
  return (
    <ul className="plain-list panel review-rows">
      {answers.map((answer) => (
        <Labelled key={`${answer.run} ${answer.repetition} ${answer.case}`} answer={answer} />
      ))}
    </ul>
  );
}

function Labelled({ answer }: { answer: LabelledAnswer }): ReactNode {
  const text = useText();
  const link = usePageLink();
  const { run, repetition, input, output, judgeVerdict, labels } = answer;
  const question =
    input === undefined
      ? text(answer.hidden ? 'portalRuns.case.locked' : 'portalReview.erased')
      : excerpt(saidIn({ input }));
  return (
    <li className="review-row">
      <div className="stack tight">
        <TextLink to={link('run', { run, case: answer.case, repetition })}>{question}</TextLink>
        {output !== undefined && <p className="verbatim">{excerpt(output)}</p>}
        {output !== undefined && <MakeCase answer={answer} />}
      </div>
      <dl className="review-verdicts small">
        <dt>{text('portalReview.judge')}</dt>
        <dd>{judgeVerdict ? <LabelBadge verdict={judgeVerdict} /> : text('portalReview.no-verdict')}</dd>
        {labels.map(({ verdict, madeBy, source, createdBy }, index) => [
          <dt key={`by-${index}`}>
            {source === null
              ? text('portalReview.by.blind', { createdBy })
              : text(`portalReview.by.${madeBy}`, { source })}
          </dt>,
          <dd key={index}>
            <LabelBadge verdict={verdict} />
          </dd>,
        ])}
      </dl>
    </li>
  );
}

function LabelBadge({ verdict }: { verdict: Verdict }): ReactNode {
  return <Badge {...LOOKS[verdict]}>{useText()(`review.label.${verdict}`)}</Badge>;
}

function MakeCase({ answer }: { answer: LabelledAnswer }): ReactNode {
  const text = useText();
  const link = usePageLink();
  const make = useWrite('POST /eval-runs/:run/cases', { run: answer.run });
  if (!useMay()('manage')) return null;
  return (
    <>
      <div className="row" data-size="sm">
        <Action
          variant="secondary"
          loading={make.isPending}
          onClick={() => make.mutate({ case: answer.case, repetition: answer.repetition })}
        >
          {text('portalReview.make-case')}
        </Action>
        <output>
          {make.data && (
            <TextLink to={link('testSet', { testSet: make.data.testSet })}>
              {text('portalReview.made-case', { testSet: make.data.testSet })}
            </TextLink>
          )}
        </output>
      </div>
      <ProblemAlert error={make.error} />
    </>
  );
}
