import { Alert } from '@digdir/designsystemet-react';
import { PlusIcon } from '@navikt/aksel-icons';
import type { ReactNode } from 'react';
import { formatTime } from '#i18n';
import { ArchivedNotice } from '../../../shared/listing/archived-notice.tsx';
import { useMay } from '../../../shared/session.ts';
import { useLanguage, useText } from '../../../shared/text.ts';
import { Action } from '../../../shared/ui/action.tsx';
import { Loaded } from '../../../shared/ui/loaded.tsx';
import { TabLinks } from '../../../shared/ui/tab-links.tsx';
import { TextLink } from '../../../shared/ui/text-link.tsx';
import { ErasedCases } from '../../retention/erased-cases.tsx';
import { useSetUrl } from '../set-url.ts';
import { CasesTab } from './cases-tab.tsx';
import { ChangesTab } from './changes-tab.tsx';
import { RunChanged } from './run-changed.tsx';
import { RunsTab } from './runs-tab.tsx';
import { useWhyReadOnly, useVersion } from './use-version.ts';

const TABS = ['cases', 'changes', 'runs'] as const;

export function Browser({ testSet }: { testSet: string }): ReactNode {
  const text = useText();
  const may = useMay();
  const url = useSetUrl();
  const { shown, latest } = useVersion(testSet);
  const tab = TABS.find((each) => each === url.values.tab) ?? 'cases';
  return (
    <div className="stack">
      <ArchivedNotice testSet={testSet} />
      <Loaded query={shown}>
        {(details) => (
          <>
            <TabLinks
              label={text('portalTestSets.tabs')}
              tabs={TABS}
              open={tab}
              linkTo={(each) => url.linkWith({ tab: each })}
              nameOf={(each) => text(`portalTestSets.tab.${each}`)}
            />
            <div aria-live="polite" className="sets-notice">
              {url.savedVersion && (
                <Alert data-color="success">
                  {text('portalTestSets.saved', { version: url.savedVersion })}{' '}
                  <TextLink to={url.linkWith({ tab: 'changes' })}>{text('portalTestSets.see-changes')}</TextLink>
                  {may('run') && <RunChanged testSet={testSet} />}
                </Alert>
              )}
              <ErasedCases details={details} isLatest={details.version === latest} />
              {latest !== undefined && (details.version < latest || details.branch) && (
                <Alert data-color="info">
                  {details.branch ? text('branches.version', { branch: details.branch }) : text('portalTestSets.older')}{' '}
                  <TextLink to={url.linkWith({ version: '', from: '' })}>{text('portalTestSets.to-latest')}</TextLink>
                </Alert>
              )}
            </div>
            {tab === 'cases' && <CasesTab details={details} />}
            {tab === 'changes' && <ChangesTab details={details} />}
            {tab === 'runs' && <RunsTab testSet={testSet} />}
          </>
        )}
      </Loaded>
    </div>
  );
}

export function Summary({ testSet }: { testSet: string }): ReactNode {
  const text = useText();
  const language = useLanguage();
  const { data } = useVersion(testSet).shown;
  if (!data) return null;
  const { version, cases: count, createdBy, createdAt, definedInCode } = data;
  const date = formatTime(language, createdAt, 'date');
  return (
    <p>
      {text(definedInCode ? 'portalTestSets.summary-of-code' : 'portalTestSets.summary', {
        version,
        count,
        createdBy,
        date,
      })}
    </p>
  );
}

export function AddCase({ testSet }: { testSet: string }): ReactNode {
  return (
    <Action
      needs="manage"
      unavailable={useWhyReadOnly(testSet)}
      to={useSetUrl().linkWith({ do: 'add', case: '', version: '', from: '' })}
    >
      <PlusIcon aria-hidden />
      {useText()('portalTestSets.editor.add')}
    </Action>
  );
}
