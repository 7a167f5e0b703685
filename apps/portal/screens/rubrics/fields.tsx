import type { ReactNode } from 'react';
import type { Rubric } from '#contracts';
import { useText } from '../../shared/text.ts';
import { ChoiceField } from '../../shared/ui/choice-field.tsx';
import { RadioField } from '../../shared/ui/radio-field.tsx';
import { ListField } from '../test-sets/editor/fields.tsx';

const KINDS = ['criteria', 'levels'] as const;

/** A rubric as it is typed. Its texts stay when its kind is changed. */
export interface Typed {
  kind: (typeof KINDS)[number];
  texts: string[];
  min?: number;
}

export function typedFrom({ criteria = [], levels, min }: Rubric = {}): Typed {
  return { kind: levels ? 'levels' : 'criteria', texts: levels ?? criteria, min };
}

export function rubricOf({ kind, texts, min = Infinity }: Typed): Rubric {
  const filled = texts.filter((text) => text.trim());
  return kind === 'criteria'
    ? { criteria: filled }
    : { levels: filled, min: Math.max(Math.min(min, filled.length), 2) };
}

export function RubricFields({ value, onChange }: { value: Typed; onChange: (value: Typed) => void }): ReactNode {
  const text = useText();
  const { kind, texts } = value;
  const { levels, min } = rubricOf(value);
  return (
    <>
      <RadioField
        label={text('portalRubrics.kind')}
        choices={KINDS.map((each) => [
          each,
          text(`portalRubrics.kinds.${each}.name`),
          text(`portalRubrics.kinds.${each}.hint`),
        ])}
        value={kind}
        onChange={(chosen) => onChange({ ...value, kind: chosen })}
      />
      <ListField
        label={text(`portalRubrics.${kind}`)}
        description={text(`portalRubrics.kinds.${kind}.how`)}
        value={texts}
        onChange={(next = []) => onChange({ ...value, texts: next })}
      />
      {levels && levels.length > 1 && (
        <ChoiceField
          label={text('portalRubrics.min')}
          choices={levels.map((words, index) => [String(index + 1), `${index + 1}. ${words}`] as const).slice(1)}
          value={String(min)}
          onChange={(chosen) => onChange({ ...value, min: Number(chosen) })}
        />
      )}
    </>
  );
}
