import { Fieldset, Heading, Radio } from '@digdir/designsystemet-react';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import { type ReviewStep, type ReviewTurn, Verdict } from '#contracts';
import { excerpt, saidIn } from '#rules';
import { useText } from '../../shared/text.ts';
import { Action } from '../../shared/ui/action.tsx';
import { Form } from '../../shared/ui/form.tsx';
import { LongText } from '../../shared/ui/long-text.tsx';
import { RubricWords } from '../rubrics/rubric-words.tsx';
import { Exchange, Part } from '../run/case/exchange.tsx';
import { useCardKeys } from './use-card-keys.ts';

interface Props {
  turn: ReviewTurn;
  answer: NonNullable<ReviewTurn['answer']>;
  isSaving: boolean;
  onLabel: (label: NonNullable<ReviewStep['label']>) => void;
}

/** A label is final, so it takes two keys: a digit to choose, and Enter to save. */
export function Labelling({
  turn: { labelledByYou, left, rubric },
  answer: { ticket, context, steps },
  isSaving,
  onLabel,
}: Props): ReactNode {
  const text = useText();
  const card = useRef<HTMLElement>(null);
  const [choice, setChoice] = useState<NonNullable<ReviewStep['label']>>();
  const chosen = choice?.ticket === ticket ? choice : undefined;
  const save = (): void => (chosen && !isSaving ? onLabel(chosen) : undefined);

  useCardKeys(card, ({ key, target }) => {
    const verdict = Verdict.options[Number(key) - 1];
    if (verdict) {
      setChoice({ ticket, verdict });
      // Takes the focus, or Enter would press whichever button was used last.
      card.current?.focus({ preventScroll: true });
    } else if (key === 'Enter' && !(target instanceof Element && target.matches('a, button, input'))) save();
  });
  useEffect(() => {
    card.current?.focus({ preventScroll: true });
    window.scrollTo(0, 0);
  }, [ticket]);

  return (
    <section ref={card} tabIndex={-1} className="panel stack blind-card" aria-labelledby="blind-question">
      <output className="subtle small figures">
        {text('portalReview.blind.progress', { labelled: labelledByYou, left })}
      </output>
      <Heading id="blind-question" level={2} data-size="xs" className="verbatim">
        {excerpt(saidIn(steps[0] ?? {}))}
      </Heading>
      <Exchange key={ticket} attempt={{ steps, context, scores: [] }} />
      {rubric && (
        <Part title={text('scores.rubric.name', { name: rubric.rubric })}>
          <RubricWords rubric={rubric} />
        </Part>
      )}
      {context && steps.some(({ answer }) => answer?.sources?.some((source) => typeof source !== 'string')) && (
        <Part title={text('portalRuns.case.context')}>
          <LongText value={context.join('\n\n')} />
        </Part>
      )}
      <div className="blind-choice">
        <Form onSubmit={save}>
          <Fieldset>
            <Fieldset.Legend>{text('portalReview.blind.question')}</Fieldset.Legend>
            <div className="row">
              {Verdict.options.map((verdict, index) => (
                <Radio
                  key={verdict}
                  name="verdict"
                  required
                  value={verdict}
                  aria-keyshortcuts={String(index + 1)}
                  label={
                    <>
                      {text(`review.label.${verdict}`)} <kbd aria-hidden>{index + 1}</kbd>
                    </>
                  }
                  checked={chosen?.verdict === verdict}
                  onChange={() => setChoice({ ticket, verdict })}
                />
              ))}
            </div>
          </Fieldset>
          <div className="row">
            <Action type="submit" loading={isSaving}>
              {text('portalReview.blind.save')}
            </Action>
            <p className="subtle small">
              {text(chosen?.verdict === 'unsure' ? 'portalReview.blind.skip-hint' : 'portalReview.blind.keys')}
            </p>
          </div>
        </Form>
      </div>
    </section>
  );
}
