import { type ComponentProps, type ReactNode, useEffect, useRef, useState } from 'react';
import type { ProposalDecision, ProposalList } from '#contracts';
import { useWrite } from '../../shared/api/hooks.ts';
import { useMay } from '../../shared/session.ts';
import { useUrlState } from '../../shared/state/url-state.ts';
import { useText } from '../../shared/text.ts';
import { Action } from '../../shared/ui/action.tsx';
import { Empty } from '../../shared/ui/loaded.tsx';
import { ProblemAlert } from '../../shared/ui/problem.tsx';
import { useCardKeys } from '../review/use-card-keys.ts';
import { CaseFacts } from '../test-sets/cases/case-facts.tsx';
import { openingOf } from '../test-sets/cases/facts.ts';
import { WrittenByModel } from '../test-sets/cases/origin.tsx';
import { Beside } from './beside.tsx';
import { useProposalEdit } from './editor.tsx';

interface Props {
  testSet: string;
  decision: ProposalDecision;
  /** Its first item is the one in turn. */
  list: ProposalList;
  /** The next is on its way, so a key would decide on one that is about to go. */
  isStale: boolean;
}

interface Move extends Pick<ComponentProps<typeof Action>, 'needs' | 'unavailable' | 'variant'> {
  name: 'accept' | 'edit' | 'reject' | 'next' | 'undo';
  key: string;
  act: () => void;
}

/** One proposal at a time. A decision takes it out of its list, which brings up the next. */
export function Turn({ testSet, decision, list, isStale }: Props): ReactNode {
  const text = useText();
  const may = useMay();
  const url = useUrlState();
  const card = useRef<HTMLDivElement>(null);
  const edit = useProposalEdit(testSet);
  const [proposal] = list.items;
  const [last, setLast] = useState<{ id: string; was: ProposalDecision; after?: string }>();
  const change = useWrite('PUT /test-sets/:testSet/proposals/:proposal', { testSet, proposal: proposal?.id ?? '' });
  const undo = useWrite('POST /test-sets/:testSet/proposal-decisions', { testSet }, () => setLast(undefined));
  const isBusy = isStale || change.isPending || undo.isPending;

  const moves: Move[] = [];
  if (proposal) {
    const { id, revision: basedOn, needsEdit } = proposal;
    const decide = (to: ProposalDecision) => (): void =>
      change.mutate(
        { decision: to, basedOn },
        { onSuccess: () => setLast({ id, was: decision, after: url.get('after') }) },
      );
    const unavailable = needsEdit && text('proposals.needs-edit');
    if (decision !== 'accepted')
      moves.push({
        name: 'accept',
        key: 'A',
        needs: 'manage',
        variant: 'primary',
        unavailable,
        act: decide('accepted'),
      });
    moves.push({ name: 'edit', key: 'E', needs: 'manage', act: () => edit.set(proposal) });
    if (decision !== 'rejected') moves.push({ name: 'reject', key: 'R', needs: 'manage', act: decide('rejected') });
  }
  if (list.counts[decision] > list.items.length)
    moves.push({ name: 'next', key: 'N', variant: 'tertiary', act: () => url.set({ after: list.nextCursor ?? '' }) });
  if (last) {
    const act = (): void => {
      url.set({ tab: last.was, after: last.after ?? '' }, { replace: true });
      undo.mutate({ decision: last.was, proposals: [last.id] });
    };
    moves.push({ name: 'undo', key: 'U', needs: 'manage', variant: 'tertiary', act });
  }

  useEffect(() => card.current?.focus({ preventScroll: true }), [proposal?.id, last]);
  useCardKeys(card, (event) => {
    const move = moves.find(({ key }) => key === event.key.toUpperCase());
    if (!move || isBusy || move.unavailable || (move.needs && !may(move.needs))) return;
    event.preventDefault();
    move.act();
  });

  const rest = list.counts[decision] > 0 ? 'passed' : list.counts.accepted > 0 ? 'unsaved' : 'none';
  return (
    <div ref={card} tabIndex={-1} aria-busy={isBusy} className="stack proposal-card">
      <output className="ds-sr-only">{proposal && openingOf(proposal.case)}</output>
      <div className="row top">
        {moves.map(({ name, key, act, variant = 'secondary', ...button }) => (
          <Action key={name} {...button} variant={variant} aria-keyshortcuts={key} onClick={() => isBusy || act()}>
            {text(`proposals.move.${name}`)} <kbd aria-hidden>{key}</kbd>
          </Action>
        ))}
      </div>
      <ProblemAlert error={change.error ?? undo.error} />
      {proposal ? (
        <Beside proposal={proposal}>
          <div className="row">
            <WrittenByModel origin={proposal.case.origin} />
          </div>
          <CaseFacts testCase={proposal.case} />
        </Beside>
      ) : (
        <Empty title={text('proposals.empty.title')}>{text(`proposals.empty.${rest}`)}</Empty>
      )}
    </div>
  );
}
