import { Checkbox, Fieldset } from '@digdir/designsystemet-react';
import type { ReactNode } from 'react';
import { Expected, Normalisation, type Step } from '#contracts';
import { useText } from '../../../shared/text.ts';
import { toggled } from '../../../shared/toggled.ts';
import { Fold } from '../../../shared/ui/fold.tsx';
import { PauseFields, ToolFields } from './agent-fields.tsx';
import { GENERAL, GeneralFields, type PropsFor, Tick, useExpectedFields } from './expected-fields.tsx';
import type { FaultAt } from './faults.tsx';
import { ListField, TextField, WithError } from './fields.tsx';
import { SaidFields } from './said-fields.tsx';

const COMMON = ['criteria', 'reference', 'contains', 'excludes', 'refuses', 'inLanguage', 'pause', 'tools', ...GENERAL];
const PLACED = new Set([...COMMON, 'minGrade', 'equals', 'normalize', 'caseSensitive']);
/** Any expectation without a place of its own comes last, in the field that suits its type. */
const OTHERS = new Set([
  ...(['label', 'pattern', 'notPattern', 'sources', 'k'] as const),
  ...Expected.keyof().options.filter((key) => !PLACED.has(key)),
]);

interface Props {
  unsavedAs: string;
  value: Step;
  isFirst: boolean;
  isRepliedTo: boolean;
  faultAt: FaultAt;
  onChange: (step: Step) => void;
}

export function StepFields({ unsavedAs, value: step, isFirst, isRepliedTo, faultAt, onChange }: Props): ReactNode {
  const text = useText();
  const { expected, ...said } = step;
  const fields = useExpectedFields(unsavedAs, expected, (next) => onChange({ ...said, expected: next }), faultAt);
  const { field, byType } = fields;
  const hasRare =
    expected.refuses === false ||
    Object.entries(expected).some(([key, value]) => value !== undefined && !COMMON.includes(key));

  return (
    <>
      <SaidFields
        unsavedAs={unsavedAs}
        value={said}
        isFirst={isFirst}
        faultAt={faultAt}
        onChange={(next) => onChange({ ...next, expected })}
      />
      <ListField {...field('criteria')} />
      <TextField {...field('reference')} />
      <div className="columns">
        <ListField {...field('contains')} />
        <ListField {...field('excludes')} />
      </div>
      <div className="columns">
        <Tick {...field('refuses')} />
        <Tick {...field('inLanguage')} />
      </div>
      <Fold title={text('portalTestSets.editor.general')} open={GENERAL.some((key) => expected[key] !== undefined)}>
        <GeneralFields {...fields} />
      </Fold>
      <Fold title={text('portalTestSets.editor.agent')} open={Boolean(expected.pause ?? expected.tools)}>
        <PauseFields {...field('pause')} isRepliedTo={isRepliedTo} />
        <ToolFields {...field('tools')} unsavedAs={`${unsavedAs}/tools`} />
      </Fold>
      <Fold title={text('portalTestSets.editor.rare')} open={hasRare}>
        {byType('minGrade')}
        <ListField {...field('equals')} />
        <Overlooked {...field('normalize')} />
        <Tick {...field('caseSensitive')} />
        <Tick
          {...field('refuses')}
          label={text('portalTestSets.case.must-answer')}
          description={text('portalTestSets.hint.must-answer')}
          means={false}
        />
        {[...OTHERS].map(byType)}
      </Fold>
    </>
  );
}

function Overlooked({ label, description, error, value = [], onChange }: PropsFor<'normalize'>): ReactNode {
  const text = useText();

  return (
    <WithError error={error}>
      <Fieldset>
        <Fieldset.Legend>{label}</Fieldset.Legend>
        <Fieldset.Description>{description}</Fieldset.Description>
        {Normalisation.options.map((each) => (
          <Checkbox
            key={each}
            label={text(`portalTestSets.normalize.${each}`)}
            checked={value.includes(each)}
            onChange={() => onChange(toggled(value, each))}
          />
        ))}
      </Fieldset>
    </WithError>
  );
}
