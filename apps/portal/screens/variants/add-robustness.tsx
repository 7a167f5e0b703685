import { Textfield } from '@digdir/designsystemet-react';
import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import { RobustnessLanguage, USUAL_SECRET } from '#contracts';
import { useWrite } from '../../shared/api/hooks.ts';
import { usePageLink } from '../../shared/pages.ts';
import { useText } from '../../shared/text.ts';
import { Action } from '../../shared/ui/action.tsx';
import { ChoiceField } from '../../shared/ui/choice-field.tsx';
import { Fold } from '../../shared/ui/fold.tsx';
import { Form } from '../../shared/ui/form.tsx';
import { ProblemAlert } from '../../shared/ui/problem.tsx';
import { languageName } from '../test-sets/cases/facts.ts';

export function AddRobustness({ service }: { service: string }): ReactNode {
  const text = useText();
  const link = usePageLink();
  const navigate = useNavigate();
  // Each service gets its own, since what lies outside its remit is its own.
  const testSet = text('variants.robustness.name', { service: service.slice(0, 50) });
  const [language, setLanguage] = useState('');
  const [secret, setSecret] = useState(USUAL_SECRET);
  const add = useWrite('POST /test-sets/:testSet/robustness', { testSet }, () => {
    void navigate(link('proposals', { testSet }));
  });
  const languages = RobustnessLanguage.options.filter((each) => !language || each === language);
  return (
    <Fold title={text('variants.robustness.title')}>
      <div className="prose">
        <Form onSubmit={() => add.mutate({ service, languages, secret })}>
          <p>{text('variants.robustness.lead')}</p>
          <p className="subtle">{text('variants.robustness.limits')}</p>
          <ChoiceField
            label={text('variants.column.language')}
            choices={[
              ['', text('portal.label.all')],
              ...RobustnessLanguage.options.map((each) => [each, languageName(text, each)] as const),
            ]}
            value={language}
            onChange={setLanguage}
          />
          <Textfield
            label={text('variants.robustness.secret')}
            description={text('variants.robustness.secret-hint')}
            maxLength={200}
            value={secret}
            onChange={({ target }) => setSecret(target.value)}
          />
          <ProblemAlert error={add.error} />
          <Action type="submit" variant="secondary" needs="manage" loading={add.isPending}>
            {text('variants.robustness.start')}
          </Action>
        </Form>
      </div>
    </Fold>
  );
}
