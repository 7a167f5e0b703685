import type { ReactNode } from 'react';
import type { ProposalView } from '#contracts';
import { useText } from '../../shared/text.ts';
import { Section } from '../../shared/ui/page.tsx';
import { LiveAnswer } from '../quality/watch/live-answer.tsx';
import { CaseFacts } from '../test-sets/cases/case-facts.tsx';

/** Shows what a proposal was made from, next to it. */
export function Beside({ proposal, children }: { proposal: ProposalView; children: ReactNode }): ReactNode {
  const text = useText();
  const { passage, original, liveAnswer } = proposal;
  const source = proposal.case.origin?.document;
  return (
    <div className="proposal-sides">
      <Section panel title={text('proposals.proposed')}>
        {children}
      </Section>
      {passage && (
        <Section panel title={text('proposals.passage')}>
          {source && !source.quote && <p className="subtle">{text('documents.check-unanswerable')}</p>}
          <Passage passage={passage} quote={source?.quote} />
        </Section>
      )}
      {liveAnswer && (
        <Section panel title={text('portalWatch.live.one')} lead={text('portalWatch.live.before-accepting')}>
          <LiveAnswer service={liveAnswer.service} liveAnswer={liveAnswer.key} />
        </Section>
      )}
      {original && (
        <Section panel title={text('proposals.original')}>
          <CaseFacts testCase={original} />
        </Section>
      )}
    </div>
  );
}

function Passage({ passage, quote = '' }: { passage: string; quote?: string }): ReactNode {
  const at = quote ? passage.indexOf(quote) : -1;
  if (at < 0) return <p className="verbatim">{passage}</p>;
  return (
    <p className="verbatim">
      {passage.slice(0, at)}
      <mark>{quote}</mark>
      {passage.slice(at + quote.length)}
    </p>
  );
}
