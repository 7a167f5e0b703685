import { Heading } from '@digdir/designsystemet-react';
import type { ReactNode } from 'react';
import type { CaseChanges, TestSetDetails } from '#contracts';
import { usePages } from '../../../shared/api/hooks.ts';
import { useMay } from '../../../shared/session.ts';
import { useText } from '../../../shared/text.ts';
import { Empty } from '../../../shared/ui/loaded.tsx';
import { Paged } from '../../../shared/ui/paged.tsx';
import { CaseDiff, CaseFacts } from '../cases/case-facts.tsx';
import { ChangeBadge } from '../cases/change-badge.tsx';
import { openingOf } from '../cases/facts.ts';
import { useSetUrl } from '../set-url.ts';
import { ShownVersionField, VersionField } from './version-field.tsx';

export function ChangesTab({
  details: { testSet, version, previous, holdoutCases },
}: {
  details: TestSetDetails;
}): ReactNode {
  const text = useText();
  const url = useSetUrl();
  const may = useMay();
  const { from = String(previous) } = url.values;
  const query = usePages(
    '/test-sets/:testSet/versions/:version/changes',
    { testSet, version, from, limit: 20 },
    { enabled: version > 1, keepPrevious: false },
  );
  const none = <Empty title={text('portalTestSets.changes.none')}>{text('portalTestSets.changes.none-hint')}</Empty>;
  return (
    <>
      <div className="sets-filters">
        <ShownVersionField testSet={testSet} />
        {version > 1 && (
          <VersionField
            testSet={testSet}
            label={text('portalTestSets.changes.from')}
            newest={previous}
            value={from}
            onChange={(value) => url.set({ from: value })}
          />
        )}
      </div>
      {version === 1 ? (
        <Empty title={text('portalTestSets.changes.first')}>{text('portalTestSets.changes.first-hint')}</Empty>
      ) : (
        <>
          <output>
            {query.data && text('portalTestSets.changes.counts', query.data.counts)}{' '}
            {holdoutCases > 0 && !may('view-holdout') && text('portalTestSets.changes.hidden')}
          </output>
          <Paged query={query} empty={none}>
            {(items) => items.map((change) => <Change key={change.id} {...change} />)}
          </Paged>
        </>
      )}
    </>
  );
}

function Change({ before, after }: CaseChanges['items'][number]): ReactNode {
  const testCase = after ?? before;
  if (!testCase) return null;
  return (
    <article className="panel stack">
      <div className="row">
        <ChangeBadge before={before} after={after} />
        <Heading level={2} data-size="2xs" className="verbatim">
          {openingOf(testCase)}
        </Heading>
      </div>
      {before && after ? <CaseDiff before={before} after={after} /> : <CaseFacts testCase={testCase} />}
    </article>
  );
}
