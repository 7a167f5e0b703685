import { Checkbox, Fieldset, Radio, ValidationMessage } from '@digdir/designsystemet-react';
import type { ReactNode } from 'react';
import type { JudgeChoices } from '#contracts';
import { objectionTo, PANEL_SIZE } from '#rules';
import { useLacking } from '../session.ts';
import { useText } from '../text.ts';
import { toggled } from '../toggled.ts';
import { modelLabel } from './simulated.tsx';
import './panel-choice.css';

type Judge = JudgeChoices['items'][number];

interface Props {
  judges: Judge[];
  /** Empty where no panel is chosen. */
  members: string[];
  onChange: (members: string[]) => void;
}

/** One more choice among the radios named `judge`. It is left out where the judges cannot make up a panel. */
export function PanelChoice({ judges, members, onChange }: Props): ReactNode {
  const text = useText();
  const lacking = useLacking('manage-gates');
  const eligible = judges.filter(({ objection, families }) => !objection && families.length > 0);
  const suggested = eligible.reduce<Judge[]>(
    (panel, each) => (objectionTo(each, panel) ? panel : [...panel, each]),
    [],
  );
  if (suggested.length < PANEL_SIZE.min) return null;

  const chosen = eligible.filter(({ model }) => members.includes(model));
  const isShort = members.length < PANEL_SIZE.min;

  return (
    <>
      <Radio
        name="judge"
        label={text('portalProvenance.choice.panel')}
        description={lacking ?? text('portalProvenance.choice.hint')}
        readOnly={Boolean(lacking)}
        checked={members.length > 0}
        onChange={() => !lacking && onChange(suggested.slice(0, PANEL_SIZE.min).map(({ model }) => model))}
      />
      {members.length > 0 && (
        <Fieldset className="panel-choice" data-size="sm">
          <Fieldset.Legend>{text('portalProvenance.panel.members')}</Fieldset.Legend>
          {eligible.map((judge) => {
            const { model, simulated } = judge;
            const isMember = members.includes(model);
            const kin = isMember ? undefined : objectionTo(judge, chosen)?.model;
            return (
              <Checkbox
                key={model}
                label={modelLabel(text, model, simulated)}
                description={kin && text('portalProvenance.choice.kin', { model: kin })}
                readOnly={Boolean(kin)}
                required={!isMember && !kin && isShort}
                checked={isMember}
                onChange={() => !kin && onChange(toggled(members, model))}
              />
            );
          })}
          {isShort && <ValidationMessage>{text('judging.panel-size', PANEL_SIZE)}</ValidationMessage>}
        </Fieldset>
      )}
    </>
  );
}
