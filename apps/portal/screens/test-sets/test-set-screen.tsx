import { UploadIcon } from '@navikt/aksel-icons';
import type { ReactNode } from 'react';
import { useTitles } from '../../shared/api/listings.ts';
import { About } from '../../shared/listing/about.tsx';
import { ListingDrawer } from '../../shared/listing/drawer.tsx';
import { usePageLink, usePathParam } from '../../shared/pages.ts';
import { useUrlState } from '../../shared/state/url-state.ts';
import { useText } from '../../shared/text.ts';
import { Action } from '../../shared/ui/action.tsx';
import { Page } from '../../shared/ui/page.tsx';
import { FlaggedNotice, ToDocuments } from '../documents/entrances.tsx';
import { ProposalsNotice } from '../proposals/notices.tsx';
import { AddCase, Browser, Summary } from './browser/browser.tsx';
import { Overlays } from './browser/overlays.tsx';
import { useWhyReadOnly, useVersion } from './browser/use-version.ts';
import { UploadPage } from './upload/upload-page.tsx';
import './test-sets.css';

export default function TestSet(): ReactNode {
  const text = useText();
  const link = usePageLink();
  const testSet = usePathParam('testSet');
  const { latest } = useVersion(testSet);
  const title = useTitles('testSet')(testSet);
  const lock = useWhyReadOnly(testSet);
  if (useUrlState().get('upload')) return <UploadPage replaces={testSet} />;
  return (
    <Page
      title={title}
      lead={
        <div className="stack">
          <About testSet={testSet} />
          <Summary testSet={testSet} />
        </div>
      }
      parent={{ to: link('testSets'), label: text('portal.nav.testSets') }}
      action={
        latest && (
          <>
            <Action
              needs="manage"
              unavailable={lock}
              variant="secondary"
              to={link('testSet', { testSet, upload: 'version' })}
            >
              <UploadIcon aria-hidden />
              {text('portalTestSets.upload.version')}
            </Action>
            <ToDocuments testSet={testSet} />
            <AddCase testSet={testSet} />
          </>
        )
      }
    >
      <ProposalsNotice testSet={testSet} />
      <FlaggedNotice testSet={testSet} />
      <Browser testSet={testSet} />
      <Overlays testSet={testSet} />
      <ListingDrawer testSet={testSet} />
    </Page>
  );
}
