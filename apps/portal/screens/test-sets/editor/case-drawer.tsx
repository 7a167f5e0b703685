import { Alert } from '@digdir/designsystemet-react';
import { PencilIcon, TrashIcon } from '@navikt/aksel-icons';
import { type ReactNode, useEffect, useRef } from 'react';
import type { Case } from '#contracts';
import { variantOf } from '#rules';
import { useRead, useWrite } from '../../../shared/api/hooks.ts';
import { useUnsaved } from '../../../shared/state/unsaved.ts';
import { useText } from '../../../shared/text.ts';
import { Action } from '../../../shared/ui/action.tsx';
import { Drawer } from '../../../shared/ui/drawer.tsx';
import { Loaded } from '../../../shared/ui/loaded.tsx';
import { ProblemAlert } from '../../../shared/ui/problem.tsx';
import { useWhyReadOnly } from '../browser/use-version.ts';
import { CaseFacts } from '../cases/case-facts.tsx';
import { LockedOr } from '../cases/locked-or.tsx';
import { NO_CASE, useSetUrl } from '../set-url.ts';
import { CaseEditor } from './case-editor.tsx';
import { BLANK_CASE, unsavedName } from './draft.ts';

export function NewCaseDrawer({ testSet, latest }: { testSet: string; latest: number }): ReactNode {
  const url = useSetUrl();
  const close = (): void => url.set(NO_CASE);
  return (
    <Drawer title={useText()('portalTestSets.editor.new')} onClose={close}>
      <CaseEditor testSet={testSet} id="" saved={{ basedOn: latest, testCase: BLANK_CASE }} onCancel={close} />
    </Drawer>
  );
}

/** Starts from a copy of the original, for the writer to reword. */
export function NewVariantDrawer({ testSet, id, latest }: Omit<Props, 'version'>): ReactNode {
  const text = useText();
  const url = useSetUrl();
  const query = useRead('/test-sets/:testSet/versions/:version/cases', { testSet, version: latest, id });
  const close = (): void => url.set(NO_CASE);
  return (
    <Drawer title={text('variants.write')} onClose={close}>
      <Loaded query={query}>
        {({ items: [original] }) =>
          original ? (
            <CaseEditor
              testSet={testSet}
              id=""
              variantOf={id}
              saved={{ basedOn: latest, testCase: variantOf(original, text('variants.own'), original.steps) }}
              onCancel={close}
            />
          ) : (
            <p>{text('portalTestSets.case.missing', { version: latest })}</p>
          )
        }
      </Loaded>
    </Drawer>
  );
}

interface Props {
  testSet: string;
  id: string;
  version: number;
  latest: number;
}

export function CaseDrawer({ testSet, id, version, latest }: Props): ReactNode {
  const text = useText();
  const url = useSetUrl();
  const query = useRead('/test-sets/:testSet/versions/:version/cases', { testSet, version, id });
  const { isEdited } = useUnsaved(unsavedName(testSet, id), null);
  const remove = useWrite('POST /test-sets/:testSet/edits', { testSet }, url.showSaved);
  const saved = query.data && { basedOn: version, testCase: query.data.items[0] };
  const task = version === latest && url.values.do;
  // What was typed stays open also when someone else has removed the case.
  const isEditing = task === 'edit' && (isEdited || saved?.testCase);
  const back = (): void => url.set({ do: '' }, { replace: true });
  const locked = useWhyReadOnly(testSet) ?? (version !== latest && text('portalTestSets.editor.older'));

  const actions =
    task === 'remove' ? (
      <Alert data-color="warning" role="alert">
        <div className="stack">
          <p>{text('portalTestSets.editor.remove-question')}</p>
          {saved?.testCase?.group && !saved.testCase.variant && <p>{text('variants.removed-too')}</p>}
          <div className="row top">
            <Action
              needs="manage"
              data-color="danger"
              loading={remove.isPending}
              onClick={() => remove.mutate({ basedOn: version, remove: [id] })}
            >
              {text('portalTestSets.editor.remove-confirm')}
            </Action>
            <Action variant="secondary" data-color="neutral" onClick={back}>
              {text('portalTestSets.editor.cancel')}
            </Action>
          </div>
        </div>
      </Alert>
    ) : (
      <div className="row top">
        <Action needs="manage" unavailable={locked} to={url.linkWith({ do: 'edit', version: '' })}>
          <PencilIcon aria-hidden />
          {text(isEdited ? 'portalTestSets.editor.continue' : 'portalTestSets.editor.edit')}
        </Action>
        {!saved?.testCase?.variant && (
          <Action
            needs="manage"
            unavailable={locked}
            variant="secondary"
            to={url.linkWith({ do: 'vary', version: '' })}
          >
            {text('variants.write')}
          </Action>
        )}
        <Action
          needs="manage"
          unavailable={locked}
          variant="secondary"
          to={url.linkWith({ do: 'remove', version: '' })}
        >
          <TrashIcon aria-hidden />
          {text('portalTestSets.editor.remove')}
        </Action>
      </div>
    );

  return (
    <Drawer
      title={text(isEditing ? 'portalTestSets.editor.title' : 'portalTestSets.case.title')}
      onClose={() => url.set(NO_CASE)}
    >
      {isEditing ? (
        <CaseEditor testSet={testSet} id={id} saved={saved} onCancel={back} />
      ) : (
        <>
          <ProblemAlert error={remove.error} />
          <Loaded query={query}>
            {({ items: [testCase] }) =>
              testCase ? (
                <Shown testCase={testCase} version={version} actions={actions} />
              ) : (
                <LockedOr id={id}>
                  <p>{text('portalTestSets.case.missing', { version })}</p>
                </LockedOr>
              )
            }
          </Loaded>
        </>
      )}
    </Drawer>
  );
}

function Shown({ testCase, version, actions }: { testCase: Case; version: number; actions: ReactNode }): ReactNode {
  const text = useText();
  const url = useSetUrl();
  const buttons = useRef<HTMLDivElement>(null);

  // Restores the focus, which was lost with the button that led here.
  useEffect(() => {
    if (document.activeElement === document.body)
      buttons.current?.querySelector<HTMLElement>('.action:last-child > *')?.focus();
  });

  return (
    <>
      <CaseFacts testCase={testCase} />
      <div ref={buttons}>{actions}</div>
      <p className="subtle small verbatim">{text('portalTestSets.case.id', { id: testCase.id, version })}</p>
      <Action needs="manage" variant="tertiary" data-color="danger" data-size="sm" to={url.linkWith({ do: 'erase' })}>
        {text('portalAudit.erase.title')}
      </Action>
    </>
  );
}
