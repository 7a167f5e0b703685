import type { ReactNode } from 'react';
import type { JsonObject, TestSetDetails } from '#contracts';
import { useWrite } from '../../../shared/api/hooks.ts';
import { usePageLink } from '../../../shared/pages.ts';
import { useUnsaved } from '../../../shared/state/unsaved.ts';
import { useText } from '../../../shared/text.ts';
import { Action } from '../../../shared/ui/action.tsx';
import { Drawer } from '../../../shared/ui/drawer.tsx';
import { Facts } from '../../../shared/ui/facts.tsx';
import { Fold } from '../../../shared/ui/fold.tsx';
import { Form } from '../../../shared/ui/form.tsx';
import { ProblemAlert } from '../../../shared/ui/problem.tsx';
import { TextLink } from '../../../shared/ui/text-link.tsx';
import { expectationFacts } from '../cases/facts.ts';
import { GeneralFields, useExpectedFields } from '../editor/expected-fields.tsx';
import { useSetUrl } from '../set-url.ts';
import { useWhyReadOnly } from './use-version.ts';

export function DefaultsNote({ details: { testSet, defaults } }: { details: TestSetDetails }): ReactNode {
  const text = useText();
  const facts = expectationFacts(text, defaults.expected);
  return (
    <Fold
      title={
        facts.length === 0
          ? text('portalTestSets.defaults.none')
          : text('portalTestSets.defaults.some', { count: facts.length })
      }
    >
      <p className="prose">{text('portalTestSets.defaults.why')}</p>
      {facts.length > 0 && <Facts facts={facts.map(({ label, values }) => [label, values.join(', ')])} />}
      <Action
        needs="manage"
        unavailable={useWhyReadOnly(testSet)}
        variant="secondary"
        to={useSetUrl().linkWith({ do: 'defaults', version: '', from: '' })}
      >
        {text('portalTestSets.defaults.change')}
      </Action>
    </Fold>
  );
}

export function DefaultsDrawer({ details: { testSet, version, defaults } }: { details: TestSetDetails }): ReactNode {
  const text = useText();
  const url = useSetUrl();
  const name = `defaults/${testSet}`;
  const edit = useUnsaved(name, defaults.expected);
  const fields = useExpectedFields(name, edit.value, edit.set, () => '');
  const save = useWrite('PUT /test-sets/:testSet/defaults', { testSet }, (saved) => {
    edit.discard();
    url.showSaved(saved);
  });
  return (
    <Drawer title={text('portalTestSets.defaults.title')} onClose={() => url.set({ do: '' })}>
      <Form onSubmit={() => save.mutate({ expected: edit.value as JsonObject, basedOn: version })}>
        <p>
          {text('portalTestSets.defaults.why')}{' '}
          <TextLink to={usePageLink()('rubrics')}>{text('portalTestSets.defaults.to-rubrics')}</TextLink>
        </p>
        <GeneralFields {...fields} />
        <ProblemAlert error={save.error} />
        <Action type="submit" needs="manage" loading={save.isPending}>
          {text('portalTestSets.defaults.save')}
        </Action>
      </Form>
    </Drawer>
  );
}
