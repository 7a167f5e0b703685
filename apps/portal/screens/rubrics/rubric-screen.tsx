import { Alert } from '@digdir/designsystemet-react';
import type { ReactNode } from 'react';
import type { RubricDetails } from '#contracts';
import { useRead, useWrite } from '../../shared/api/hooks.ts';
import { usePageLink, usePathParam } from '../../shared/pages.ts';
import { useText } from '../../shared/text.ts';
import { Fold } from '../../shared/ui/fold.tsx';
import { Form } from '../../shared/ui/form.tsx';
import { Loaded } from '../../shared/ui/loaded.tsx';
import { Page } from '../../shared/ui/page.tsx';
import { TextDiff } from '../../shared/ui/text-diff.tsx';
import { TextLink } from '../../shared/ui/text-link.tsx';
import { Time } from '../../shared/ui/time.tsx';
import { SaveBar } from '../quality/save-bar.tsx';
import { useEdit } from '../quality/use-edit.ts';
import { RubricFields, rubricOf, typedFrom } from './fields.tsx';
import { RubricWords } from './rubric-words.tsx';
import { Trial } from './trial.tsx';

export default function Rubric(): ReactNode {
  const text = useText();
  const rubric = usePathParam('rubric');
  const query = useRead('/rubrics/:rubric', { rubric });
  return (
    <Page
      narrow
      title={text('scores.rubric.name', { name: rubric })}
      lead={query.data && <Uses {...query.data} />}
      parent={{ to: usePageLink()('rubrics'), label: text('portalRubrics.title') }}
    >
      <Loaded query={query}>{(details) => <Editor details={details} />}</Loaded>
    </Page>
  );
}

function Uses({ version, testSets }: RubricDetails): ReactNode {
  const text = useText();
  const link = usePageLink();
  return (
    <p className="row">
      {text(testSets.length > 0 ? 'portalRubrics.used-by' : 'portalRubrics.unused', { version })}
      {testSets.map((testSet) => (
        <TextLink key={testSet} to={link('testSet', { testSet })}>
          {testSet}
        </TextLink>
      ))}
    </p>
  );
}

function Editor({ details }: { details: RubricDetails }): ReactNode {
  const text = useText();
  const { rubric, version, gatedServices, earlier } = details;
  const saved = typedFrom(details);
  const edit = useEdit(`rubric/${rubric}`, saved, version);
  const save = useWrite('PUT /rubrics/:rubric', { rubric }, (next) => edit.saved(next.version));
  const isGated = gatedServices.length > 0;
  return (
    <>
      {isGated && (
        <Alert data-color="info">{text('portalRubrics.gated', { services: gatedServices.join(', ') })}</Alert>
      )}
      <Form onSubmit={() => save.mutate({ ...rubricOf(edit.take()), basedOn: version })}>
        <RubricFields value={edit.content} onChange={edit.set} />
        <SaveBar
          label={text('portalRubrics.save-version')}
          needs={isGated ? 'manage-gates' : 'manage'}
          edit={edit}
          save={save}
          differences={<TextDiff before={saved.texts.join('\n')} after={edit.content.texts.join('\n')} />}
        />
      </Form>
      <Trial rubric={rubricOf(edit.content)} />
      {earlier.length > 0 && (
        <Fold title={text('portalRubrics.earlier')}>
          {earlier.map((each) => (
            <div key={each.version} className="stack tight">
              <p className="subtle small">
                {text('portalTestSets.version')} {each.version} · <Time at={each.createdAt} /> · {each.createdBy}
              </p>
              <RubricWords rubric={each} />
            </div>
          ))}
        </Fold>
      )}
    </>
  );
}
