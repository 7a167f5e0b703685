import { Alert } from '@digdir/designsystemet-react';
import type { ReactNode } from 'react';
import type { ProposalCounts } from '#contracts';
import { useRead } from '../../shared/api/hooks.ts';
import { useTitles } from '../../shared/api/listings.ts';
import { usePageLink } from '../../shared/pages.ts';
import { useText } from '../../shared/text.ts';
import { Section } from '../../shared/ui/page.tsx';
import { TextLink } from '../../shared/ui/text-link.tsx';

const unsaved = ({ waiting, accepted, rejected }: ProposalCounts): number => waiting + accepted + rejected;

export function ProposalsNotice({ testSet }: { testSet: string }): ReactNode {
  const text = useText();
  const link = usePageLink();
  const own = useRead('/proposals', {}).data?.items.find((each) => each.testSet === testSet);
  if (!own) return null;
  return (
    <Alert data-color="info">
      {text('proposals.unsaved', { count: unsaved(own.counts) })}{' '}
      <TextLink to={link('proposals', { testSet })}>{text('proposals.go-through')}</TextLink>
    </Alert>
  );
}

/** Also the test sets that have no version yet, and so are in no other list. */
export function WithProposals(): ReactNode {
  const text = useText();
  const link = usePageLink();
  const titleOf = useTitles('testSet');
  const { items = [] } = useRead('/proposals', {}).data ?? {};
  if (items.length === 0) return null;
  return (
    <Section title={text('proposals.title')}>
      <ul className="plain-list stack tight">
        {items.map(({ testSet, counts }) => (
          <li key={testSet}>
            <TextLink to={link('proposals', { testSet })}>{titleOf(testSet)}</TextLink>{' '}
            <span className="subtle">{text('proposals.unsaved', { count: unsaved(counts) })}</span>
          </li>
        ))}
      </ul>
    </Section>
  );
}
