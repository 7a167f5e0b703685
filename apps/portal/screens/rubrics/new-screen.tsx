import { Textfield } from '@digdir/designsystemet-react';
import type { ReactNode } from 'react';
import { useNavigate } from 'react-router';
import type { RubricExamples } from '#contracts';
import { problemOf } from '../../shared/api/client.ts';
import { useRead, useWrite } from '../../shared/api/hooks.ts';
import { nameFrom } from '../../shared/listing/name-from.ts';
import { usePageLink } from '../../shared/pages.ts';
import { useUnsaved } from '../../shared/state/unsaved.ts';
import { useUrlState } from '../../shared/state/url-state.ts';
import { useText } from '../../shared/text.ts';
import { Action } from '../../shared/ui/action.tsx';
import { Form } from '../../shared/ui/form.tsx';
import { Loaded } from '../../shared/ui/loaded.tsx';
import { Page } from '../../shared/ui/page.tsx';
import { ProblemAlert } from '../../shared/ui/problem.tsx';
import { RubricFields, rubricOf, typedFrom } from './fields.tsx';
import { Trial } from './trial.tsx';

export default function NewRubric(): ReactNode {
  const text = useText();
  const from = useUrlState().get('from');
  return (
    <Page
      narrow
      title={text('portalRubrics.new')}
      parent={{ to: usePageLink()('rubrics'), label: text('portalRubrics.title') }}
    >
      <Loaded query={useRead('/rubric-examples', {})}>
        {({ items }) => <NewForm example={items.find(({ rubric }) => rubric === from)} />}
      </Loaded>
    </Page>
  );
}

function NewForm({ example }: { example?: RubricExamples['items'][number] }): ReactNode {
  const text = useText();
  const link = usePageLink();
  const navigate = useNavigate();
  const name = example?.rubric ?? '';
  const { value, set, discard } = useUnsaved(`new-rubric/${name}`, { name, typed: typedFrom(example) });
  const rubric = nameFrom(value.name);
  const save = useWrite('PUT /rubrics/:rubric', { rubric }, () => {
    discard();
    void navigate(link('rubric', { rubric }), { replace: true });
  });
  const isTaken = problemOf(save.error)?.code === 'edited-meanwhile';
  return (
    <>
      <Form onSubmit={() => rubric && save.mutate({ ...rubricOf(value.typed), basedOn: 0 })}>
        <Textfield
          label={text('portalRubrics.name')}
          description={text('portalRubrics.name-hint')}
          error={isTaken && text('portalRubrics.taken')}
          value={value.name}
          onChange={({ target }) => set({ ...value, name: target.value })}
        />
        <RubricFields value={value.typed} onChange={(typed) => set({ ...value, typed })} />
        {!isTaken && <ProblemAlert error={save.error} />}
        <Action
          type="submit"
          needs="manage"
          unavailable={!rubric && text('portalRubrics.needs-name')}
          loading={save.isPending}
        >
          {text('portalRubrics.save')}
        </Action>
      </Form>
      <Trial rubric={rubricOf(value.typed)} />
    </>
  );
}
