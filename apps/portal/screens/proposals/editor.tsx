import { type ReactNode, useEffect, useEffectEvent, useRef } from 'react';
import type { ProposalView } from '#contracts';
import { problemOf } from '../../shared/api/client.ts';
import { useWrite } from '../../shared/api/hooks.ts';
import { useUnsaved } from '../../shared/state/unsaved.ts';
import { useText } from '../../shared/text.ts';
import { Action } from '../../shared/ui/action.tsx';
import { Form } from '../../shared/ui/form.tsx';
import { CaseFields } from '../test-sets/editor/case-fields.tsx';
import { CaseRefusal } from '../test-sets/editor/faults.tsx';
import { Beside } from './beside.tsx';

const unsavedName = (testSet: string): string => `proposal/${testSet}`;

/** The whole proposal is kept, so that what was typed stays also when someone else decides on it. */
export function useProposalEdit(testSet: string): ReturnType<typeof useUnsaved<ProposalView | null>> {
  return useUnsaved<ProposalView | null>(unsavedName(testSet), null);
}

export function ProposalEditor({ testSet, edit }: { testSet: string; edit: ProposalView }): ReactNode {
  const text = useText();
  const { set, discard } = useProposalEdit(testSet);
  const editor = useRef<HTMLDivElement>(null);
  const save = useWrite('PUT /test-sets/:testSet/proposals/:proposal', { testSet, proposal: edit.id }, discard);
  const isConflict = problemOf(save.error)?.code === 'edited-meanwhile';
  const accept = (): void =>
    save.mutate({ decision: 'accepted', case: edit.case, basedOn: isConflict ? undefined : edit.revision });

  const pressed = useEffectEvent(({ key, ctrlKey, metaKey }: KeyboardEvent) => {
    if (key === 'Enter' && (ctrlKey || metaKey) && !save.isPending)
      editor.current?.querySelector('form')?.requestSubmit();
  });
  useEffect(() => {
    const stop = new AbortController();
    editor.current?.querySelector('textarea')?.focus();
    editor.current?.addEventListener('keydown', pressed, { signal: stop.signal });
    return () => stop.abort();
  }, []);

  return (
    <div ref={editor}>
      <Beside proposal={edit}>
        <Form onSubmit={accept}>
          <CaseFields
            unsavedAs={unsavedName(testSet)}
            value={edit.case}
            error={save.error}
            onChange={(next) => set({ ...edit, case: next })}
          />
          <CaseRefusal error={save.error} />
          <div className="row top">
            <Action type="submit" needs="manage" loading={save.isPending}>
              {text(isConflict ? 'proposals.editor.mine' : 'proposals.editor.accept')}
            </Action>
            <Action variant="tertiary" onClick={discard}>
              {text('portalTestSets.editor.discard')}
            </Action>
          </div>
          <p className="subtle small">{text('proposals.editor.keys')}</p>
        </Form>
      </Beside>
    </div>
  );
}
