import { Heading } from '@digdir/designsystemet-react';
import type { ReactNode } from 'react';
import type { Answer, AttemptView, Expected } from '#contracts';
import { explain } from '#i18n';
import { callText, describePause, excerpt, outputOf, passagesOf, saidIn, sourceIds } from '#rules';
import { JSON_TEXT } from '../../../shared/spec-form/notations.ts';
import { type Text, useLanguage, useText } from '../../../shared/text.ts';
import { LongText } from '../../../shared/ui/long-text.tsx';
import { Section } from '../../../shared/ui/page.tsx';
import { expectationFacts, saidFact } from '../../test-sets/cases/facts.ts';
import { findingsOf } from './findings.ts';
import { type Mark, Marked, withClaimsNumbered } from './marked.tsx';
import { Passages } from './passages.tsx';
import '../run.css';

/** Each answer beside its passages and what was expected. A lone, short question already stands at the top of the drawer. */
export function Exchange({
  attempt: { steps = [], context, erased, scores },
}: {
  attempt: Pick<AttemptView, 'steps' | 'context' | 'scores' | 'erased'>;
}): ReactNode {
  const text = useText();
  const findings = findingsOf(useLanguage(), scores);
  const answers = steps.map(({ answer }) => answer ?? {});
  return steps.map(({ answer, expected, ...step }, index) => {
    const passages = answer && passagesOf({ steps, context }, answers, index);
    const marks = withClaimsNumbered(
      findings.filter((finding) => finding.step === index + 1),
      outputOf(answer ?? {}),
    );
    const expectations = (
      <Part title={text('portalRuns.case.expected')}>
        <Expectations expected={expected} />
      </Part>
    );
    return (
      <Section key={index} level={3} title={stepTitle(text, index, steps.length)}>
        {(steps.length > 1 || excerpt(saidIn(step)) !== saidIn(step)) && <Asked {...saidFact(text, step)} />}
        <div className="columns run-pair">
          <Part title={text('portalRuns.case.answer')}>
            {erased ? (
              <p className="subtle">{text('portalAudit.erase.answer')}</p>
            ) : (
              <Said answer={answer} marks={marks} />
            )}
          </Part>
          {passages ? (
            <Part title={text('portalRuns.passages.title')}>
              <Passages passages={passages} marks={marks} />
            </Part>
          ) : (
            expectations
          )}
        </div>
        {passages && <div className="columns run-pair">{expectations}</div>}
      </Section>
    );
  });
}

function Asked({ label, values: [said] }: ReturnType<typeof saidFact>): ReactNode {
  return (
    <Part title={label}>
      <LongText value={said} />
    </Part>
  );
}

export function stepTitle(text: Text, index: number, steps: number): string {
  return steps > 1 ? text('portalRuns.case.step', { step: index + 1 }) : text('portalRuns.case.exchange');
}

export function Part({ title, children }: { title: string; children: ReactNode }): ReactNode {
  return (
    <div className="stack tight">
      <Heading level={4} className="subtle small">
        {title}
      </Heading>
      {children}
    </div>
  );
}

/** A note for an answer that is missing, empty or a refusal. */
export function AnswerNote({ answer }: { answer?: Answer }): ReactNode {
  const text = useText();
  const note = !answer
    ? 'none'
    : answer.refused
      ? 'refused'
      : !answer.pause && outputOf(answer).trim() === '' && 'empty';
  return note && <p className="subtle">{text(`portalRuns.case.answer-is.${note}`)}</p>;
}

export function ToolsAndPause({ answer: { pause, tools } = {} }: { answer?: Answer }): ReactNode {
  const text = useText();
  const language = useLanguage();
  const calls = tools?.map((call) =>
    call.error === undefined
      ? excerpt(callText(call))
      : text('portalRuns.case.tool-failed', { call: excerpt(callText(call)) }),
  );
  return (
    <>
      {pause && <Extra name="pause" value={explain(language, describePause(pause))} />}
      {calls && <Extra name="tools" value={calls.join('\n') || text('portalRuns.case.no-tools')} />}
    </>
  );
}

function Extra({
  name,
  value,
}: {
  name: 'fields' | 'sources' | 'citations' | 'pause' | 'tools';
  value: string;
}): ReactNode {
  return (
    <div className="small">
      <b>{useText()(`portalRuns.case.${name}`)}</b>
      <LongText value={value} />
    </div>
  );
}

function Said({ answer, marks }: { answer?: Answer; marks: Mark[] }): ReactNode {
  const extras = {
    fields: answer?.text?.trim() && answer.fields && JSON_TEXT.write(answer.fields),
    sources: answer && sourceIds(answer)?.join(', '),
    citations: answer?.citations?.join(', '),
  };
  return (
    <>
      <AnswerNote answer={answer} />
      <Marked value={outputOf(answer ?? {})} marks={marks} />
      <ToolsAndPause answer={answer} />
      {(['fields', 'sources', 'citations'] as const).map(
        (name) => extras[name] && <Extra key={name} name={name} value={extras[name]} />,
      )}
    </>
  );
}

function Expectations({ expected }: { expected: Expected }): ReactNode {
  const text = useText();
  const given = expectationFacts(text, expected);
  if (given.length === 0) return <p className="subtle">{text('portalRuns.case.nothing-expected')}</p>;
  return given.map(({ label, values }) => (
    <div key={label}>
      <b className="small">{label}</b>
      <ul className={values.length > 1 ? 'run-bullets' : 'plain-list'}>
        {values.map((value, index) => (
          <li key={index}>
            <LongText value={value} />
          </li>
        ))}
      </ul>
    </div>
  ));
}
