import { Alert, Heading } from '@digdir/designsystemet-react';
import type { ReactNode } from 'react';
import type { ExchangeView } from '#contracts';
import { parseJudgeMessage, saidIn } from '#rules';
import { usePageLink } from '../../shared/pages.ts';
import { useText } from '../../shared/text.ts';
import { Facts } from '../../shared/ui/facts.tsx';
import { LongText } from '../../shared/ui/long-text.tsx';
import { Section } from '../../shared/ui/page.tsx';
import { Simulated } from '../../shared/ui/simulated.tsx';
import { TextLink } from '../../shared/ui/text-link.tsx';
import { FindingList } from '../run/case/finding-list.tsx';
import { findingOfCriterion } from '../run/case/findings.ts';
import { ExactText } from './exact-text.tsx';
import { JudgeLink } from './identity.tsx';

export function Exchange({ exchange, hasSteps }: { exchange: ExchangeView; hasSteps: boolean }): ReactNode {
  const text = useText();
  const { step, judge, sent, tries } = exchange;
  const titled = (title: string): string =>
    hasSteps ? text('portalProvenance.verdict.in-step', { title, step }) : title;
  const by = judge && (
    <span className="row">
      <JudgeLink judge={judge} />
      {judge.simulated && <Simulated />}
    </span>
  );
  return (
    <>
      <Section
        panel
        title={titled(text('portalProvenance.verdict.sent'))}
        lead={sent && text('portalProvenance.verdict.matches')}
      >
        {sent ? <Sent {...sent} /> : <Alert data-color="warning">{text('portalProvenance.verdict.differs')}</Alert>}
      </Section>
      <Section panel title={titled(text('portalProvenance.verdict.replied'))} lead={by}>
        {tries.map((each, index) => (
          <Try key={index} tried={each} step={step} before={tries.slice(0, index)} />
        ))}
      </Section>
    </>
  );
}

function Sent({ instructions, message, schema }: NonNullable<ExchangeView['sent']>): ReactNode {
  const text = useText();
  const {
    earlier,
    input,
    reply,
    tools,
    output,
    context,
    passages,
    reference,
    criteria = [],
    scales = [],
  } = parseJudgeMessage(message) ?? {};
  const long = (value?: string): ReactNode => (value ? <LongText value={value} /> : undefined);
  return (
    <>
      <Facts
        facts={[
          [text('portalProvenance.sent.earlier'), earlier && String(earlier.length)],
          [text('portalProvenance.sent.input'), long(saidIn({ input, reply }))],
          [
            text('portalProvenance.sent.tools'),
            tools && (tools.map(({ name }) => name).join(', ') || text('portalProvenance.none')),
          ],
          [text('portalProvenance.sent.output'), long(output)],
          [text('portalProvenance.sent.context'), long(context?.join('\n\n'))],
          [text('portalRuns.passages.title'), long(passages?.join('\n\n'))],
          [text('portalProvenance.sent.reference'), long(reference)],
          [text('portalProvenance.sent.criteria'), long(criteria.map((criterion) => criterion.text).join('\n'))],
          [
            text('portalRubrics.levels'),
            long(scales.map(({ levels }) => Object.values(levels).join('\n')).join('\n\n')),
          ],
        ]}
      />
      <div>
        <ExactText title={text('portalProvenance.sent.message')} value={message} />
        <ExactText title={text('portalProvenance.prompt.instructions')} value={instructions} />
        <ExactText title={text('portalProvenance.prompt.schema')} value={JSON.stringify(schema, null, 2)} />
      </div>
    </>
  );
}

type Tried = ExchangeView['tries'][number];

function Try({ tried, step, before }: { tried: Tried; step: number; before: Tried[] }): ReactNode {
  const text = useText();
  const link = usePageLink();
  const { model, servedModel, reply, reasoning, problem, criteria, reusedFrom } = tried;
  const isAgain = before.some((each) => each.model === model);
  return (
    <div className="stack tight provenance-try">
      <Heading level={3} data-size="2xs">
        {isAgain ? text('portalProvenance.verdict.again', { model }) : model}
      </Heading>
      {servedModel && servedModel !== model && (
        <p className="subtle small">{text('portalProvenance.verdict.served-by', { model: servedModel })}</p>
      )}
      {reusedFrom && (
        <p className="subtle small">
          {text('reuse.verdict')}{' '}
          <TextLink to={link('run', { run: reusedFrom })}>{text('reuse.see-verdict-run')}</TextLink>
        </p>
      )}
      {problem && (
        <Alert data-color="warning" className="verbatim">
          {problem.message}
        </Alert>
      )}
      <FindingList
        findings={criteria.map((criterion) => ({ step, deciding: true, ...findingOfCriterion(criterion) }))}
        hasSteps={false}
      />
      <div>
        {reply !== null && <ExactText title={text('portalProvenance.verdict.reply')} value={reply} />}
        {reasoning && <ExactText title={text('portalProvenance.verdict.reasoning')} value={reasoning} />}
      </div>
    </div>
  );
}
