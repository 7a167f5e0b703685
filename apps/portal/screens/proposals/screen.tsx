import { Alert } from '@digdir/designsystemet-react';
import type { ReactNode } from 'react';
import type { ProposalCounts, ProposalDecision } from '#contracts';
import { useRead, useWrite } from '../../shared/api/hooks.ts';
import { useTitles } from '../../shared/api/listings.ts';
import { usePageLink, usePathParam } from '../../shared/pages.ts';
import { useUrlState } from '../../shared/state/url-state.ts';
import { useText } from '../../shared/text.ts';
import { Action } from '../../shared/ui/action.tsx';
import { Loaded } from '../../shared/ui/loaded.tsx';
import { Page } from '../../shared/ui/page.tsx';
import { ProblemAlert } from '../../shared/ui/problem.tsx';
import { TabLinks } from '../../shared/ui/tab-links.tsx';
import { TextLink } from '../../shared/ui/text-link.tsx';
import { ProposalEditor, useProposalEdit } from './editor.tsx';
import { TaskProgress, useLatestTask } from './task-progress.tsx';
import { Turn } from './turn.tsx';
import '../test-sets/test-sets.css';
import './proposals.css';

const TABS: ProposalDecision[] = ['waiting', 'accepted', 'rejected'];
const NONE: ProposalCounts = { waiting: 0, accepted: 0, rejected: 0 };

export default function Proposals(): ReactNode {
  const text = useText();
  const link = usePageLink();
  const url = useUrlState();
  const testSet = usePathParam('testSet');
  const decision = url.oneOf('tab', TABS) ?? 'waiting';
  const task = useLatestTask(testSet);
  const edit = useProposalEdit(testSet);
  const query = useRead(
    '/test-sets/:testSet/proposals',
    { testSet, decision, cursor: url.get('after'), limit: 1 },
    { keepPrevious: true, pollWhile: () => task?.state === 'running' },
  );
  const save = useWrite('POST /test-sets/:testSet/proposal-saves', { testSet });
  const counts = query.data?.counts ?? NONE;

  return (
    <Page
      title={text('proposals.title-for', { testSet: useTitles('testSet')(testSet) })}
      lead={text('proposals.lead')}
      parent={{ to: link('testSets'), label: text('portal.nav.testSets') }}
      action={
        counts.accepted + counts.rejected > 0 && (
          <Action needs="manage" loading={save.isPending} onClick={() => save.mutate()}>
            {counts.accepted > 0 ? text('proposals.save', { count: counts.accepted }) : text('proposals.clear')}
          </Action>
        )
      }
    >
      {task && task.state !== 'completed' && <TaskProgress task={task} />}
      <ProblemAlert error={save.error} />
      <div className="stack">
        <div aria-live="polite" className="sets-notice">
          {save.data?.version && (
            <Alert data-color="success">
              {text('proposals.saved', { count: save.data.accepted, version: save.data.version.version })}{' '}
              <TextLink to={link('testSet', { testSet })}>{text('proposals.open-test-set')}</TextLink>
            </Alert>
          )}
        </div>
        {edit.value ? (
          <ProposalEditor testSet={testSet} edit={edit.value} />
        ) : (
          <TabLinks
            label={text('proposals.title')}
            tabs={TABS}
            open={decision}
            linkTo={(tab) => url.linkWith({ tab, after: '' })}
            nameOf={(tab) => text(`proposals.tab.${tab}`, { n: counts[tab] })}
          />
        )}
        {!edit.value && (
          <Loaded query={query}>
            {(list) => <Turn testSet={testSet} decision={decision} list={list} isStale={query.isPlaceholderData} />}
          </Loaded>
        )}
      </div>
      {task?.kind === 'drafting' && (
        <TextLink to={link('documents', { testSet })}>{text('documents.see-coverage')}</TextLink>
      )}
    </Page>
  );
}
