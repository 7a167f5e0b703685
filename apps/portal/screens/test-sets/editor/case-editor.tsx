import { type ReactNode, useEffect, useRef } from 'react';
import type { Case } from '#contracts';
import { problemOf } from '../../../shared/api/client.ts';
import { useWrite } from '../../../shared/api/hooks.ts';
import { useUnsaved } from '../../../shared/state/unsaved.ts';
import { useText } from '../../../shared/text.ts';
import { Action } from '../../../shared/ui/action.tsx';
import { Form } from '../../../shared/ui/form.tsx';
import { ProblemAlert } from '../../../shared/ui/problem.tsx';
import { CaseDiff } from '../cases/case-facts.tsx';
import { useSetUrl } from '../set-url.ts';
import { CaseFields } from './case-fields.tsx';
import { BLANK_CASE, type Draft, editOf, splitToSend, unsavedName } from './draft.ts';
import { CaseRefusal } from './faults.tsx';
import { IdField, useIdCheck } from './id-field.tsx';

interface Props {
  testSet: string;
  /** Empty for a new case. */
  id: string;
  /** For a new variant, its original's id. */
  variantOf?: string;
  /** The latest version's case. It lacks the case if that was removed, and is absent while it is read. */
  saved?: { basedOn: number; testCase?: Case };
  onCancel: () => void;
}

export function CaseEditor({ testSet, id, variantOf, saved, onCancel }: Props): ReactNode {
  const text = useText();
  const url = useSetUrl();
  const name = variantOf ? `${unsavedName(testSet, variantOf)}#variant` : unsavedName(testSet, id);
  const draft = useUnsaved<Draft>(name, {
    basedOn: saved?.basedOn ?? 0,
    testCase: saved?.testCase ?? BLANK_CASE,
    wasLocked: saved?.testCase?.split === 'holdout',
  });
  const { basedOn, testCase } = draft.value;
  const change = (next: Case): void => draft.set({ ...draft.value, testCase: next });
  const save = useWrite('POST /test-sets/:testSet/edits', { testSet }, (version) => {
    url.showSaved(version);
    draft.discard();
  });
  // Skips the check while saving, or it would find the case itself under the new id.
  const newId = useIdCheck(testSet, id, save.isPending ? id : testCase.id);
  const saveOn = (version: number): void => {
    const next = { ...draft.value, basedOn: version };
    draft.set(next);
    save.mutate(editOf(next, id));
  };
  const cancel = (): void => {
    onCancel();
    draft.discard();
  };

  const isConflict = problemOf(save.error)?.code === 'edited-meanwhile';
  const editor = useRef<HTMLDivElement>(null);
  const conflict = useRef<HTMLDivElement>(null);
  const hasTheirs = saved !== undefined;

  useEffect(() => editor.current?.querySelector('textarea')?.focus(), []);
  useEffect(() => {
    conflict.current?.focus();
    conflict.current?.scrollIntoView({ block: 'center' });
  }, [isConflict, hasTheirs]);

  return (
    <div ref={editor}>
      <Form onSubmit={() => saveOn(basedOn)}>
        <CaseFields unsavedAs={name} value={testCase} error={save.error} onChange={change}>
          {id && (
            <IdField
              value={testCase.id}
              mistake={newId.mistake}
              onChange={(next) => change({ ...testCase, id: next })}
            />
          )}
        </CaseFields>
        {isConflict ? (
          <ProblemAlert error={save.error}>
            {saved && (
              <div ref={conflict} className="stack" tabIndex={-1}>
                <p>{text(saved.testCase ? 'portalTestSets.conflict.differs' : 'portalTestSets.conflict.gone')}</p>
                {saved.testCase && (
                  <CaseDiff
                    before={saved.testCase}
                    after={{ ...testCase, split: splitToSend(draft.value) ?? saved.testCase.split }}
                  />
                )}
                <div className="row">
                  <Action unavailable={newId.mistake} loading={newId.isPending} onClick={() => saveOn(saved.basedOn)}>
                    {text('portalTestSets.conflict.mine')}
                  </Action>
                  <Action variant="secondary" data-color="neutral" onClick={cancel}>
                    {text('portalTestSets.conflict.theirs')}
                  </Action>
                </div>
              </div>
            )}
          </ProblemAlert>
        ) : (
          <>
            <CaseRefusal error={save.error} />
            <div className="row top">
              <Action type="submit" needs="manage" loading={save.isPending || newId.isPending}>
                {text('portalTestSets.save-version')}
              </Action>
              <Action variant="tertiary" onClick={cancel}>
                {text(draft.isEdited ? 'portalTestSets.editor.discard' : 'portalTestSets.editor.cancel')}
              </Action>
            </div>
          </>
        )}
      </Form>
    </div>
  );
}
