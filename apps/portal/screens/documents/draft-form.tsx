import { Checkbox, Fieldset } from '@digdir/designsystemet-react';
import { type ReactNode, useState } from 'react';
import { DraftLanguage, NewDrafting } from '#contracts';
import { useForecast, useWrite } from '../../shared/api/hooks.ts';
import { maxCostIn } from '../../shared/spending/amounts.ts';
import { useText } from '../../shared/text.ts';
import { toggled } from '../../shared/toggled.ts';
import { Action } from '../../shared/ui/action.tsx';
import { ChoiceField } from '../../shared/ui/choice-field.tsx';
import { Form } from '../../shared/ui/form.tsx';
import { NumberField } from '../../shared/ui/number-field.tsx';
import { ProblemAlert } from '../../shared/ui/problem.tsx';
import { TaskFields, type TypedSettings } from '../proposals/task-form.tsx';
import { languageName } from '../test-sets/cases/facts.ts';

const SHARES = [0, 0.1, 0.2, 0.3];

export function DraftForm({ testSet }: { testSet: string }): ReactNode {
  const text = useText();
  const [typedCases, setCases] = useState('100');
  const [languages, setLanguages] = useState<DraftLanguage[]>(['nb']);
  const [unanswerable, setUnanswerable] = useState(0.1);
  const [settings, setSettings] = useState<TypedSettings>({ model: '', cap: '' });
  const cases = NewDrafting.shape.cases.safeParse(Number(typedCases.replace(/\s/g, ''))).data;
  const body = { cases, languages, unanswerable, model: settings.model || undefined, maxCost: maxCostIn(settings.cap) };
  const { data, error } = useForecast('/test-sets/:testSet/drafting-previews', { testSet }, body);
  const start = useWrite('POST /test-sets/:testSet/draftings', { testSet });
  const toggle = (language: DraftLanguage): void => {
    const next = toggled(languages, language);
    if (next.length > 0) setLanguages(next);
  };

  return (
    <Form onSubmit={() => start.mutate(body)}>
      <NumberField
        label={text('documents.draft.cases')}
        description={text('documents.draft.cases-hint')}
        mistake={!cases && text('documents.draft.cases-mistake')}
        value={typedCases}
        onChange={setCases}
      />
      <Fieldset>
        <Fieldset.Legend>{text('documents.draft.languages')}</Fieldset.Legend>
        {DraftLanguage.options.map((language) => (
          <Checkbox
            key={language}
            label={languageName(text, language)}
            checked={languages.includes(language)}
            onChange={() => toggle(language)}
          />
        ))}
      </Fieldset>
      <ChoiceField
        label={text('documents.draft.unanswerable')}
        description={text('documents.draft.unanswerable-hint')}
        choices={SHARES.map((share) => [String(share), text('documents.draft.share', { n: share * 100 })] as const)}
        value={String(unanswerable)}
        onChange={(share) => setUnanswerable(Number(share))}
      />
      <TaskFields value={settings} preview={error ? undefined : data} onChange={setSettings} />
      <ProblemAlert error={error ?? start.error} />
      <Action type="submit" needs="run" loading={start.isPending}>
        {text('documents.draft.start')}
      </Action>
    </Form>
  );
}
