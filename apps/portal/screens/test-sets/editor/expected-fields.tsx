import { Checkbox, Fieldset } from '@digdir/designsystemet-react';
import type { ReactNode } from 'react';
import { type Expected, typeOfExpected } from '#contracts';
import { useRead } from '../../../shared/api/hooks.ts';
import { NUMBER } from '../../../shared/spec-form/notations.ts';
import { TypedField } from '../../../shared/spec-form/typed-field.tsx';
import { useText } from '../../../shared/text.ts';
import { toggled } from '../../../shared/toggled.ts';
import { ChoiceField } from '../../../shared/ui/choice-field.tsx';
import type { FaultAt } from './faults.tsx';
import { type CaseFieldProps, ListField, SHORT_JSON, TextField, WithError } from './fields.tsx';

/** They need no reference, so they suit every case of a test set. */
export const GENERAL = ['faithful', 'figures', 'rubrics', 'personalData', 'maxLix', 'maxSeconds'] as const;

export type PropsFor<Key extends keyof Expected> = Omit<CaseFieldProps<Expected[Key]>, 'onChange'> & {
  onChange: (value: unknown) => void;
};

interface ExpectedFields {
  field: <Key extends keyof Expected>(key: Key) => PropsFor<Key>;
  /** The field that suits an expectation's type. */
  byType: (key: keyof Expected) => ReactNode;
}

export function useExpectedFields(
  unsavedAs: string,
  expected: Expected,
  onChange: (expected: Expected) => void,
  faultAt: FaultAt,
): ExpectedFields {
  const text = useText();
  const field = <Key extends keyof Expected>(key: Key): PropsFor<Key> => ({
    label: text(`portalTestSets.expected.${key as keyof Expected}`),
    description: text(`portalTestSets.hint.${key as keyof Expected}`),
    error: faultAt(`expected.${key}`),
    value: expected[key],
    onChange: (value) => onChange({ ...expected, [key]: value }),
  });
  const byType = (key: keyof Expected): ReactNode => {
    const type = typeOfExpected(key);
    if (type === 'boolean') return <Tick key={key} {...field(key as 'refuses')} />;
    if (type === 'string') return <TextField key={key} {...field(key as 'pattern')} />;
    if (type === 'array') return <ListField key={key} {...field(key as 'criteria')} />;
    const { error, ...rest } = field(key);
    return (
      <WithError key={key} error={error}>
        <TypedField {...rest} unsavedAs={`${unsavedAs}/${key}`} notation={type === 'number' ? NUMBER : SHORT_JSON} />
      </WithError>
    );
  };
  return { field, byType };
}

export function GeneralFields(fields: ExpectedFields): ReactNode {
  return (
    <>
      <AnswerFields {...fields} />
      <div className="columns">
        {fields.byType('maxLix')}
        {fields.byType('maxSeconds')}
      </div>
    </>
  );
}

/** Those that live answers are most often held to. */
export function AnswerFields({ field, byType }: ExpectedFields): ReactNode {
  const text = useText();
  return (
    <>
      <Faithful {...field('faithful')} />
      {byType('figures')}
      <Rubrics {...field('rubrics')} />
      <Tick {...field('personalData')} label={text('scores.names.personal-data')} means={false} />
    </>
  );
}

export function Tick({
  value,
  onChange,
  error,
  means = true,
  ...labels
}: PropsFor<'refuses'> & { means?: boolean }): ReactNode {
  const isTicked = value === means;
  return (
    <Checkbox
      {...labels}
      error={isTicked && error}
      checked={isTicked}
      onChange={() => onChange(isTicked ? undefined : means)}
    />
  );
}

const HELD_AGAINST = { none: undefined, passages: true, input: 'input' } as const;

function Faithful({ error, value, onChange, ...labels }: PropsFor<'faithful'>): ReactNode {
  const text = useText();
  const choices = Object.keys(HELD_AGAINST) as (keyof typeof HELD_AGAINST)[];
  return (
    <WithError error={error}>
      <ChoiceField
        {...labels}
        choices={choices.map((each) => [each, text(`portalTestSets.faithful.${each}`)])}
        value={choices.find((each) => HELD_AGAINST[each] === value) ?? 'none'}
        onChange={(chosen) => onChange(HELD_AGAINST[chosen as keyof typeof HELD_AGAINST])}
      />
    </WithError>
  );
}

function Rubrics({ label, description, error, value = [], onChange }: PropsFor<'rubrics'>): ReactNode {
  const saved = useRead('/rubrics', {}).data?.items.map(({ rubric }) => rubric) ?? [];
  const toggle = (name: string): void =>
    onChange(value.length === 1 && value[0] === name ? undefined : toggled(value, name));
  return (
    <WithError error={error}>
      <Fieldset>
        <Fieldset.Legend>{label}</Fieldset.Legend>
        <Fieldset.Description>{description}</Fieldset.Description>
        {[...new Set([...saved, ...value])].map((name) => (
          <Checkbox key={name} label={name} checked={value.includes(name)} onChange={() => toggle(name)} />
        ))}
      </Fieldset>
    </WithError>
  );
}
