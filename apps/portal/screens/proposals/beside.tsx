import type { ReactNode } from 'react';
import type { ProposalView } from '#contracts';
import { useText } from '../../shared/text.ts';
import { Section } from '../../shared/ui/page.tsx';
import { CaseFacts } from '../test-sets/cases/case-facts.tsx';

/** Shows what a proposal was made from, next to it. */
export function Beside({ proposal, children }: { proposal: ProposalView; children: ReactNode }): ReactNode {
  const text = useText();
  const { passage, original } = proposal;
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
