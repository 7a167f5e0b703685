import { type ReactNode, useEffect, useRef } from 'react';
import type { LiveAnswerQuery, LiveAnswerView, WatchView } from '#contracts';
import { excerpt, saidIn } from '#rules';
import { usePages } from '../../../shared/api/hooks.ts';
import { usePageLink } from '../../../shared/pages.ts';
import { useMay } from '../../../shared/session.ts';
import { useUrlState } from '../../../shared/state/url-state.ts';
import { useText } from '../../../shared/text.ts';
import { type Column, DataTable } from '../../../shared/ui/data-table.tsx';
import { Drawer } from '../../../shared/ui/drawer.tsx';
import { Section } from '../../../shared/ui/page.tsx';
import { Paged } from '../../../shared/ui/paged.tsx';
import { TabLinks } from '../../../shared/ui/tab-links.tsx';
import { TextLink } from '../../../shared/ui/text-link.tsx';
import { Time } from '../../../shared/ui/time.tsx';
import { Feedback, LiveAnswer, LiveOutcome } from './live-answer.tsx';

const FILTERS = {
  failed: { outcome: 'failed' },
  unhelpful: { helpful: false },
  unscored: { outcome: 'unscored' },
  all: {},
} satisfies Record<string, LiveAnswerQuery>;
const TABS = Object.keys(FILTERS) as (keyof typeof FILTERS)[];

/** Nothing is read until a list is chosen, since each reading goes into the audit log. */
export function LiveAnswers({ service, live }: WatchView): ReactNode {
  const text = useText();
  const url = useUrlState();
  const link = usePageLink();
  const mayRead = useMay()('view-live');
  const top = useRef<HTMLDivElement>(null);
  const [alarm, opened] = [url.get('alarm'), url.get('answer')];
  const tab = TABS.find((each) => each === url.get('answers'));
  useEffect(() => {
    if (alarm) top.current?.focus();
  }, [alarm]);
  return (
    <div ref={top} tabIndex={-1} className="quality-status">
      <Section
        title={text('portalWatch.live.list')}
        lead={text('portalWatch.live.lead')}
        action={
          mayRead &&
          live?.testSet && (
            <TextLink to={link('proposals', { testSet: live.testSet })}>{text('proposals.go-through')}</TextLink>
          )
        }
      >
        {mayRead ? (
          <TabLinks
            label={text('portalWatch.live.list')}
            tabs={alarm ? ['alarm' as const, ...TABS] : TABS}
            open={alarm ? 'alarm' : tab}
            linkTo={(each) => url.linkWith(each === 'alarm' ? {} : { answers: each, alarm: '' })}
            nameOf={(each) => text(`portalWatch.live.filter.${each}`)}
          />
        ) : (
          <p>{text('portal.needs-permission', { permission: text('portal.permission.view-live') })}</p>
        )}
        {mayRead && (alarm || tab) && <List service={service} filter={alarm ? { alarm } : FILTERS[tab ?? 'all']} />}
      </Section>
      {mayRead && opened && (
        <Drawer title={text('portalWatch.live.one')} onClose={() => url.set({ answer: '' })}>
          <LiveAnswer service={service} liveAnswer={opened} />
        </Drawer>
      )}
    </div>
  );
}

function List({ service, filter }: { service: string; filter: LiveAnswerQuery }): ReactNode {
  const text = useText();
  const url = useUrlState();
  const columns: Column<LiveAnswerView>[] = [
    {
      title: text('portalWatch.live.question'),
      cell: (answer) => <TextLink to={url.linkWith({ answer: answer.key })}>{excerpt(saidIn(answer))}</TextLink>,
    },
    { title: text('portal.label.result'), cell: ({ outcome }) => <LiveOutcome outcome={outcome} /> },
    { title: text('portalWatch.live.feedback'), cell: ({ feedback }) => <Feedback feedback={feedback} /> },
    { title: text('portalWatch.live.time'), cell: ({ at }) => <Time at={at} /> },
  ];
  return (
    <Paged
      query={usePages('/services/:service/live-answers', { service, ...filter, limit: 20 })}
      empty={<p className="subtle">{text('portalWatch.live.none')}</p>}
    >
      {(answers) => (
        <DataTable label={text('portalWatch.live.list')} columns={columns} rows={answers} keyOf={({ key }) => key} />
      )}
    </Paged>
  );
}
