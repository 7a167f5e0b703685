import { Fieldset, Radio } from '@digdir/designsystemet-react';
import type { ReactNode } from 'react';
import type { RunSummary } from '#contracts';
import { useRead } from '../../shared/api/hooks.ts';
import { useLacking } from '../../shared/session.ts';
import { useText } from '../../shared/text.ts';
import { Loaded } from '../../shared/ui/loaded.tsx';
import { PanelChoice } from '../../shared/ui/panel-choice.tsx';
import { modelLabel } from '../../shared/ui/simulated.tsx';

interface Props {
  run: RunSummary;
  /** Undefined for the usual pick, and a list for a panel. */
  judge?: string | string[];
  onChange: (judge?: string | string[]) => void;
}

export function JudgeChoice({ run, judge, onChange }: Props): ReactNode {
  const text = useText();
  const lacking = useLacking('manage-gates');
  const judges = useRead('/services/:service/judges', { service: run.service, specHash: run.specHash });
  return (
    <Loaded query={judges}>
      {({ items }) => {
        // The run also knows of models that answered without being declared.
        const choices = items.map((each) => ({
          ...each,
          objection: each.objection ?? run.judgesPassedOver.find(({ model }) => model === each.model)?.reason ?? null,
        }));
        const usual = choices.find(({ objection }) => !objection)?.model;
        return (
          <Fieldset>
            <Fieldset.Legend>{text('portal.label.judge')}</Fieldset.Legend>
            {!usual && <Fieldset.Description>{text('judging.none-left')}</Fieldset.Description>}
            {choices.map(({ model, simulated, objection }) => {
              const reason = objection?.message ?? (model === usual ? undefined : lacking);
              return (
                <Radio
                  key={model}
                  name="judge"
                  label={modelLabel(text, model, simulated)}
                  description={reason}
                  readOnly={Boolean(reason)}
                  checked={model === (judge ?? usual)}
                  onChange={() => !reason && onChange(model === usual ? undefined : model)}
                />
              );
            })}
            <PanelChoice
              judges={choices}
              members={Array.isArray(judge) ? judge : []}
              onChange={(members) => onChange(members.length > 0 ? members : undefined)}
            />
          </Fieldset>
        );
      }}
    </Loaded>
  );
}
