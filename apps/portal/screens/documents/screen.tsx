import type { ReactNode } from 'react';
import { useRead } from '../../shared/api/hooks.ts';
import { useTitles } from '../../shared/api/listings.ts';
import { usePageLink, usePathParam } from '../../shared/pages.ts';
import { useUrlState } from '../../shared/state/url-state.ts';
import { useText } from '../../shared/text.ts';
import { Loaded } from '../../shared/ui/loaded.tsx';
import { Page, Section } from '../../shared/ui/page.tsx';
import { ProposalsNotice } from '../proposals/notices.tsx';
import { TaskProgress, useLatestTask } from '../proposals/task-progress.tsx';
import { DocumentDrawer } from './document-drawer.tsx';
import { DocumentTable } from './document-table.tsx';
import { DraftForm } from './draft-form.tsx';
import { Flagged } from './flagged.tsx';
import { Upload } from './upload.tsx';
import '../test-sets/test-sets.css';

export default function Documents(): ReactNode {
  const text = useText();
  const link = usePageLink();
  const opened = useUrlState().get('document');
  const testSet = usePathParam('testSet');
  const title = useTitles('testSet')(testSet);
  const task = useLatestTask(testSet);
  const query = useRead('/test-sets/:testSet/documents', { testSet });
  const document = query.data?.items.find(({ id }) => id === opened);
  return (
    <Page
      title={text('documents.title-for', { testSet: title })}
      lead={text('documents.lead')}
      parent={
        query.data?.testSetVersion
          ? { to: link('testSet', { testSet }), label: title }
          : { to: link('testSets'), label: text('portal.nav.testSets') }
      }
    >
      <Loaded query={query}>
        {(list) => (
          <>
            <Flagged testSet={testSet} list={list} />
            {list.items.length > 0 && <DocumentTable documents={list.items} />}
            <div className="stack loose prose">
              <Upload testSet={testSet} />
              {list.items.length > 0 && (
                <Section title={text('documents.draft.title')} lead={text('documents.draft.lead')}>
                  {task && <TaskProgress task={task} />}
                  <ProposalsNotice testSet={testSet} />
                  {task?.state !== 'running' && <DraftForm testSet={testSet} />}
                </Section>
              )}
            </div>
          </>
        )}
      </Loaded>
      {document && <DocumentDrawer testSet={testSet} document={document} />}
    </Page>
  );
}
