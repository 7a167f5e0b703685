import type { ReactNode } from 'react';
import type { TaskPreview } from '#contracts';
import { describeExpectedCost, describeLikelyCost } from '#rules';
import { useRead } from '../../shared/api/hooks.ts';
import { CapField } from '../../shared/spending/cap-field.tsx';
import { EstimateWarnings } from '../../shared/spending/estimate.tsx';
import { useLanguage, useText } from '../../shared/text.ts';
import { ChoiceField } from '../../shared/ui/choice-field.tsx';
import { Paragraphs } from '../../shared/ui/paragraphs.tsx';
import { modelLabel, Simulated } from '../../shared/ui/simulated.tsx';

/** As they are typed. A blank model is the usual one. */
export interface TypedSettings {
  model: string;
  cap: string;
}

interface Props {
  value: TypedSettings;
  preview?: TaskPreview;
  onChange: (value: TypedSettings) => void;
}

/** The model, the estimate and the cap, which every kind of task has. */
export function TaskFields({ value, preview, onChange }: Props): ReactNode {
  const text = useText();
  const language = useLanguage();
  const { models = [] } = useRead('/catalogue', {}).data ?? {};
  const { estimate } = preview ?? {};
  return (
    <>
      <ChoiceField
        label={text('proposals.task.model')}
        choices={models.map(({ name, simulated }) => [name, modelLabel(text, name, simulated)] as const)}
        value={value.model || (preview?.model ?? models[0]?.name ?? '')}
        onChange={(model) => onChange({ ...value, model })}
      />
      {preview && (
        <div className="stack tight panel">
          <p>
            {text('proposals.task.plan', { model: preview.model, calls: preview.calls })}{' '}
            {preview.simulated && <Simulated what="model" />}
          </p>
          {estimate && (
            <>
              <p>{text('proposals.task.cost', { cost: describeExpectedCost(language, estimate) })}</p>
              <Paragraphs
                of={[...describeLikelyCost(language, estimate), text('proposals.task.rough')]}
                className="subtle small"
              />
              <EstimateWarnings estimate={estimate} />
            </>
          )}
        </div>
      )}
      {(estimate?.currency || value.cap) && (
        <CapField
          label={text('portalSpending.cap.label')}
          description={text('proposals.task.cap-hint')}
          currency={estimate?.currency}
          value={value.cap}
          onChange={(cap) => onChange({ ...value, cap })}
        />
      )}
    </>
  );
}
