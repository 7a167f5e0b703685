import { Checkbox, Heading } from '@digdir/designsystemet-react';
import { PlusIcon, TrashIcon } from '@navikt/aksel-icons';
import { type ReactNode, useEffect, useRef } from 'react';
import { type Case, CaseType, type JsonObject, type Step } from '#contracts';
import { useMay } from '../../../shared/session.ts';
import { TypedField } from '../../../shared/spec-form/typed-field.tsx';
import { useUnsaved } from '../../../shared/state/unsaved.ts';
import { useText } from '../../../shared/text.ts';
import { Action } from '../../../shared/ui/action.tsx';
import { ChoiceField } from '../../../shared/ui/choice-field.tsx';
import { Fold } from '../../../shared/ui/fold.tsx';
import { KNOWN_LANGUAGES, languageName } from '../cases/facts.ts';
import { BLANK_STEP } from './draft.ts';
import { useFaults } from './faults.tsx';
import { WithError, type CaseFieldProps, ListField, SHORT_JSON, TextField } from './fields.tsx';
import { StepFields } from './step-fields.tsx';

type PlainField = 'tags' | 'context' | 'group' | 'variant' | 'notes';

interface Props {
  unsavedAs: string;
  value: Case;
  /** The last refusal, whose reasons are shown by their fields. */
  error: unknown;
  onChange: (value: Case) => void;
  /** More fields, which are folded away with the rare ones. */
  children?: ReactNode;
}

export function CaseFields({ unsavedAs, value, error, onChange, children }: Props): ReactNode {
  const text = useText();
  const may = useMay();
  const faultAt = useFaults(error);
  const fields = useRef<HTMLDivElement>(null);
  const halfTyped = useUnsaved(`${unsavedAs}/steps`, null);
  const { steps } = value;
  const change = (changes: Partial<Case>): void => onChange({ ...value, ...changes });
  const field = <Key extends PlainField>(key: Key): CaseFieldProps<NonNullable<Case[Key]>> => ({
    label: text(`portalTestSets.case.${key as PlainField}`),
    description: text(`portalTestSets.hint.${key as PlainField}`),
    error: faultAt(key),
    value: value[key] ?? undefined,
    onChange: (next) => change({ [key]: next }),
  });
  const changeStep = (index: number, step: Step): void => change({ steps: steps.with(index, step) });
  const removeStep = (index: number): void => {
    halfTyped.discard();
    change({ steps: steps.toSpliced(index, 1) });
  };

  useEffect(() => {
    const invalid = fields.current?.querySelector<HTMLElement>(
      '[aria-invalid=true], [data-faulted] :is(input, select, textarea)',
    );
    invalid?.closest('details')?.setAttribute('open', '');
    if (error) invalid?.focus();
  }, [error]);

  return (
    <div ref={fields} className="stack fields">
      {steps.map((step, index) => (
        <div key={index} className={steps.length > 1 ? 'stack fields panel' : 'stack fields'}>
          {steps.length > 1 && (
            <div className="row spread">
              <Heading level={3} data-size="xs">
                {text('portalTestSets.editor.step', { step: index + 1 })}
              </Heading>
              <Action variant="tertiary" data-size="sm" onClick={() => removeStep(index)}>
                <TrashIcon aria-hidden />
                {text('portalTestSets.editor.remove-step', { step: index + 1 })}
              </Action>
            </div>
          )}
          <StepFields
            unsavedAs={`${unsavedAs}/steps/${index}`}
            value={step}
            isFirst={index === 0}
            isRepliedTo={steps[index + 1]?.reply !== undefined}
            faultAt={(path) => faultAt(`steps[${index}].${path}`)}
            onChange={(next) => changeStep(index, next)}
          />
        </div>
      ))}
      <div className="columns">
        <ListField ofWords {...field('tags')} onChange={(tags = []) => change({ tags })} />
        <WithError error={faultAt('language')}>
          <ChoiceField
            label={text('portalTestSets.case.language')}
            description={text('portalTestSets.hint.language')}
            choices={[
              ['', text('portal.spec.not-chosen')],
              ...KNOWN_LANGUAGES.map((code) => [code, languageName(text, code)] as const),
            ]}
            value={value.language ?? ''}
            onChange={(language) => change({ language: language || undefined })}
          />
        </WithError>
      </div>
      <Checkbox
        label={text('portalTestSets.editor.holdout')}
        description={text(may('view-holdout') ? 'portalTestSets.hint.holdout' : 'portalTestSets.hint.holdout-hidden')}
        checked={value.split === 'holdout'}
        onChange={({ target }) => change({ split: target.checked ? 'holdout' : 'open' })}
      />
      <Fold
        title={text('portalTestSets.editor.more')}
        open={Boolean(value.type ?? value.group ?? value.notes ?? value.setup ?? value.context) || steps.length > 1}
      >
        <Action variant="secondary" onClick={() => change({ steps: [...steps, BLANK_STEP] })}>
          <PlusIcon aria-hidden />
          {text('portalTestSets.editor.add-step')}
        </Action>
        <WithError error={faultAt('type')}>
          <ChoiceField
            label={text('portalTestSets.case.type')}
            description={text('portalTestSets.hint.type')}
            choices={[
              ['', text('portalTestSets.type.all')],
              ...CaseType.options.map((type) => [type, text(`portalTestSets.type.${type}`)] as const),
            ]}
            value={value.type ?? ''}
            onChange={(type) => change({ type: CaseType.safeParse(type).data })}
          />
        </WithError>
        <ListField {...field('context')} />
        <WithError error={faultAt('setup')}>
          <TypedField
            label={text('portalTestSets.case.setup')}
            description={text('portalTestSets.hint.setup')}
            unsavedAs={`${unsavedAs}/setup`}
            notation={SHORT_JSON}
            value={value.setup}
            onChange={(setup) => change({ setup: setup as JsonObject | undefined })}
          />
        </WithError>
        <TextField {...field('group')} />
        <TextField {...field('variant')} />
        <TextField {...field('notes')} />
        {children}
      </Fold>
    </div>
  );
}
