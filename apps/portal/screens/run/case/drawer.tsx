import { Button } from '@digdir/designsystemet-react';
import { ChevronLeftIcon, ChevronRightIcon, PadlockLockedIcon } from '@navikt/aksel-icons';
import { Fragment, type ReactNode, useEffect } from 'react';
import type { Input, Page } from '#contracts';
import { excerpt, saidIn } from '#rules';
import type { Query } from '../../../shared/address.ts';
import type { Pages } from '../../../shared/api/hooks.ts';
import { useUrlState } from '../../../shared/state/url-state.ts';
import { useText } from '../../../shared/text.ts';
import { Drawer } from '../../../shared/ui/drawer.tsx';
import { TextLink } from '../../../shared/ui/text-link.tsx';
import { TraceDrawer } from '../trace/trace.tsx';
import { useFocusOnOpener } from './use-focus-on-opener.ts';

export const PAGE_SIZE = 25;

/** How far down the list to look for a case that was opened by its address. */
const FURTHEST_SEARCH = 8 * PAGE_SIZE;

type List = Pages<Page<{ case: string }>>;

interface LinkProps {
  id: string;
  /** Absent for a hidden case. */
  input?: Input;
  erased?: boolean;
  repetition?: number;
  keep?: Query;
}

export function CaseLink({ id, input, erased, repetition, keep }: LinkProps): ReactNode {
  const text = useText();
  const url = useUrlState();
  return (
    <>
      <TextLink to={url.linkWith({ ...keep, case: id, repetition })} data-case={id} className="run-excerpt">
        {input === undefined && !erased && <PadlockLockedIcon aria-hidden />}
        <span>
          {input === undefined
            ? text(erased ? 'portalAudit.erase.case' : 'portalRuns.case.locked')
            : excerpt(saidIn({ input }))}
        </span>
      </TextLink>
      <p className="subtle small run-case-id">
        {id}
        {repetition !== undefined && ` · ${text('portalRuns.case.repetition', { repetition })}`}
      </p>
    </>
  );
}

/** Shows the case that the address names, and steps through the list behind it. */
export function CaseDrawer({ list, children }: { list: List; children: (id: string) => ReactNode }): ReactNode {
  const text = useText();
  const url = useUrlState();
  const id = url.get('case');
  useFocusOnOpener('data-case', id, list.data !== undefined);
  if (id === undefined) return null;
  return (
    <>
      <Drawer
        title={text('portalRuns.case.title', { id })}
        onClose={() => url.set({ case: undefined, repetition: undefined, trace: undefined })}
      >
        <Neighbours list={list} id={id} />
        <Fragment key={id}>{children(id)}</Fragment>
      </Drawer>
      <TraceDrawer id={id} />
    </>
  );
}

function Neighbours({ list, id }: { list: List; id: string }): ReactNode {
  const text = useText();
  const url = useUrlState();
  const { data: { items } = { items: [] }, hasNextPage, isFetching, isError, fetchNextPage } = list;
  const ids = [...new Set(items.map((each) => each.case))];
  const index = ids.indexOf(id);
  const needsMore = index < 0 ? items.length < FURTHEST_SEARCH : index === ids.length - 1;
  useEffect(() => {
    if (needsMore && hasNextPage && !isFetching && !isError) void fetchNextPage();
  }, [needsMore, hasNextPage, isFetching, isError, fetchNextPage, items.length]);

  const stepTo = (other: string | undefined): { 'aria-disabled': boolean; onClick: () => void } => ({
    'aria-disabled': other === undefined,
    onClick: () => other !== undefined && url.set({ case: other, repetition: undefined }),
  });
  return (
    <div className="row run-chips" data-size="sm">
      <Button variant="secondary" {...stepTo(ids[index - 1])}>
        <ChevronLeftIcon aria-hidden />
        {text('portalRuns.case.previous')}
      </Button>
      <Button variant="secondary" {...stepTo(index < 0 ? undefined : ids[index + 1])}>
        {text('portalRuns.case.next')}
        <ChevronRightIcon aria-hidden />
      </Button>
      <output className="ds-sr-only">{text('portalRuns.case.title', { id })}</output>
    </div>
  );
}
