import { Checkbox, Textfield } from '@digdir/designsystemet-react';
import { type ReactNode, useState } from 'react';
import { useText } from '../../../shared/text.ts';
import { ChoiceField } from '../../../shared/ui/choice-field.tsx';
import { NumberField } from '../../../shared/ui/number-field.tsx';
import { Section } from '../../../shared/ui/page.tsx';
import { AnswerFields, Tick, useExpectedFields } from '../../test-sets/editor/expected-fields.tsx';
import { numberIn, scheduleKind, SCHEDULES, type WatchContent } from './watch-content.ts';

interface Props {
  unsavedAs: string;
  content: WatchContent;
  onChange: (content: WatchContent) => void;
}

const KINDS = ['none', 'daily', 'weekdays', 'weekly', 'custom'] as const;

const IS_VALID = {
  share: (percent: number) => percent >= 0 && percent <= 100,
  min: (percent: number) => percent > 0 && percent <= 100,
  days: (days: number) => Number.isInteger(days) && days >= 1 && days <= 3650,
};

export function ScheduleFields({ content, onChange }: Omit<Props, 'unsavedAs'>): ReactNode {
  const text = useText();
  // Without this, the field would vanish once what is typed in it equals one of the choices.
  const [isCustom, setCustom] = useState(scheduleKind(content.schedule) === 'custom');
  const choose = (kind: string): void => {
    setCustom(kind === 'custom');
    const named = (SCHEDULES as Record<string, string>)[kind];
    onChange({ ...content, schedule: kind === 'custom' ? (content.schedule ?? SCHEDULES.daily) : named });
  };
  return (
    <Section panel level={3} title={text('portalWatch.settings.tests')} lead={text('portalWatch.settings.tests-lead')}>
      <ChoiceField
        label={text('portalWatch.settings.schedule')}
        choices={KINDS.map((kind) => [kind, text(`portalWatch.settings.schedules.${kind}`)])}
        value={isCustom ? 'custom' : scheduleKind(content.schedule)}
        onChange={choose}
      />
      {isCustom && (
        <Textfield
          className="prose"
          label={text('portalWatch.settings.cron')}
          description={text('portalWatch.settings.cron-hint', { timeZone: content.timeZone })}
          autoComplete="off"
          value={content.schedule}
          onChange={({ target }) => onChange({ ...content, schedule: target.value })}
        />
      )}
    </Section>
  );
}

export function LiveFields({ unsavedAs, content, onChange }: Props): ReactNode {
  const text = useText();
  const { takesLive, live } = content;
  const fields = useExpectedFields(
    unsavedAs,
    live.expected,
    (expected) => onChange({ ...content, live: { ...live, expected } }),
    () => '',
  );
  return (
    <Section panel level={3} title={text('portalWatch.live.title')} lead={text('portalWatch.settings.live-lead')}>
      <Checkbox
        label={text('portalWatch.settings.takes-live')}
        description={text('portalWatch.settings.takes-live-hint')}
        checked={takesLive}
        onChange={() => onChange({ ...content, takesLive: !takesLive })}
      />
      {takesLive && (
        <div className="stack prose">
          {(['share', 'min', 'days'] as const).map((name) => (
            <NumberField
              key={name}
              label={text(`portalWatch.settings.${name}`)}
              description={text(`portalWatch.settings.${name}-hint`)}
              suffix={name === 'days' ? undefined : '%'}
              value={content[name]}
              onChange={(value) => onChange({ ...content, [name]: value })}
              mistake={!IS_VALID[name](numberIn(content[name])) && text(`portalWatch.settings.${name}-mistake`)}
            />
          ))}
          <AnswerFields {...fields} />
          <Tick
            {...fields.field('inLanguage')}
            label={text('portalWatch.settings.in-language')}
            description={text('portalWatch.settings.in-language-hint')}
          />
          {fields.byType('maxLix')}
          {fields.byType('excludes')}
        </div>
      )}
    </Section>
  );
}
