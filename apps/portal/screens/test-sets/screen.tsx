import { PlusIcon } from '@navikt/aksel-icons';
import type { ReactNode } from 'react';
import type { TestSetView } from '#contracts';
import { formatNumber } from '#i18n';
import { usePages } from '../../shared/api/hooks.ts';
import { Archive } from '../../shared/listing/archive.tsx';
import { Subtitle } from '../../shared/listing/title.tsx';
import { usePageLink } from '../../shared/pages.ts';
import { useUrlState } from '../../shared/state/url-state.ts';
import { useLanguage, useText } from '../../shared/text.ts';
import { Action } from '../../shared/ui/action.tsx';
import { type Column, DataTable } from '../../shared/ui/data-table.tsx';
import { Empty } from '../../shared/ui/loaded.tsx';
import { Page } from '../../shared/ui/page.tsx';
import { Paged } from '../../shared/ui/paged.tsx';
import { TextLink } from '../../shared/ui/text-link.tsx';
import { Time } from '../../shared/ui/time.tsx';
import { StartFromDocuments, WithDocuments } from '../documents/entrances.tsx';
import { WithProposals } from '../proposals/notices.tsx';
import { UploadPage } from './upload/upload-page.tsx';
import './test-sets.css';

export default function TestSets(): ReactNode {
  return useUrlState().get('upload') ? <UploadPage /> : <List />;
}

function List(): ReactNode {
  const text = useText();
  const language = useLanguage();
  const link = usePageLink();
  const query = usePages('/test-sets', {});
  const columns: Column<TestSetView>[] = [
    {
      title: text('portalTestSets.list.name'),
      cell: ({ testSet, title }) => (
        <>
          <TextLink to={link('testSet', { testSet })}>{title ?? testSet}</TextLink>
          <Subtitle testSet={testSet} />
        </>
      ),
    },
    { title: text('portalTestSets.tab.cases'), isNumber: true, cell: ({ cases }) => formatNumber(language, cases) },
    {
      title: text('portalTestSets.list.holdout'),
      isNumber: true,
      cell: ({ holdoutCases }) => formatNumber(language, holdoutCases),
    },
    { title: text('portalTestSets.version'), isNumber: true, cell: ({ version }) => formatNumber(language, version) },
    {
      title: text('portalTestSets.list.changed'),
      cell: ({ createdAt, createdBy }) => (
        <>
          <Time at={createdAt} parts="date" /> <span className="subtle">· {createdBy}</span>
        </>
      ),
    },
  ];
  return (
    <Page
      title={text('portal.nav.testSets')}
      lead={text('portalTestSets.list.lead')}
      action={
        <>
          <Action variant="secondary" to={link('rubrics')}>
            {text('portalRubrics.title')}
          </Action>
          <StartFromDocuments />
          <Action needs="manage" to={link('testSets', { upload: 'new' })}>
            <PlusIcon aria-hidden />
            {text('portalTestSets.upload.new')}
          </Action>
        </>
      }
    >
      <Paged
        query={query}
        empty={<Empty title={text('portalTestSets.list.none')}>{text('portalTestSets.list.none-hint')}</Empty>}
      >
        {(items) => (
          <DataTable label={text('portal.nav.testSets')} columns={columns} rows={items} keyOf={(set) => set.testSet} />
        )}
      </Paged>
      <WithProposals />
      <WithDocuments />
      <Archive kind="testSet" />
    </Page>
  );
}
