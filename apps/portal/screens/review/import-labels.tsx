import { Alert, Textfield } from '@digdir/designsystemet-react';
import { type ReactNode, useState } from 'react';
import { Labeller } from '#contracts';
import { useWrite } from '../../shared/api/hooks.ts';
import { useMay } from '../../shared/session.ts';
import { useUrlState } from '../../shared/state/url-state.ts';
import { useText } from '../../shared/text.ts';
import { Action } from '../../shared/ui/action.tsx';
import { Drawer } from '../../shared/ui/drawer.tsx';
import { FileField } from '../../shared/ui/file-field.tsx';
import { Form } from '../../shared/ui/form.tsx';
import { ProblemAlert } from '../../shared/ui/problem.tsx';
import { RadioField } from '../../shared/ui/radio-field.tsx';
import { Focused } from './focused.tsx';

export function ImportLabels({ run }: { run: string }): ReactNode {
  const text = useText();
  const [isOpen, setOpen] = useState(false);
  if (!useMay()('review')) return null;
  return (
    <>
      <Action variant="secondary" onClick={() => setOpen(true)}>
        {text('portalReview.import.title')}
      </Action>
      {isOpen && (
        <Drawer title={text('portalReview.import.title')} onClose={() => setOpen(false)}>
          <ImportForm run={run} onClose={() => setOpen(false)} />
        </Drawer>
      )}
    </>
  );
}

function ImportForm({ run, onClose }: { run: string; onClose: () => void }): ReactNode {
  const text = useText();
  const [file, setFile] = useState<File>();
  const [madeBy, setMadeBy] = useState<Labeller>();
  const [source, setSource] = useState('');
  // The defaults are never sent, since the form submits only when all three are given.
  const query = {
    run,
    rubric: useUrlState().get('rubric'),
    filename: file?.name ?? '',
    madeBy: madeBy ?? 'model',
    source,
  };
  const upload = useWrite('POST /eval-runs/:run/labels', query);
  const isReady = file && madeBy && source.trim();

  if (upload.data)
    return (
      <Focused>
        <Alert data-color={upload.data.calibrates ? 'success' : 'info'}>{upload.data.summary.message}</Alert>
        <Action onClick={onClose}>{text('portalReview.import.done')}</Action>
      </Focused>
    );
  return (
    <Form onSubmit={() => isReady && upload.mutate(file)}>
      <p>{text('portalReview.import.how')}</p>
      <FileField file={file} onChange={setFile} formats={text('portalReview.import.formats')} />
      <RadioField
        label={text('portalReview.import.made-by')}
        choices={Labeller.options.map((each) => [
          each,
          text(`portalReview.import.${each}.name`),
          text(`portalReview.import.${each}.hint`),
        ])}
        value={madeBy}
        onChange={setMadeBy}
      />
      <Textfield
        label={text('portalReview.import.source')}
        description={text('portalReview.import.source-hint')}
        maxLength={200}
        value={source}
        onChange={({ target }) => setSource(target.value)}
      />
      <ProblemAlert error={upload.error} />
      <Action type="submit" loading={upload.isPending} unavailable={!isReady && text('portalReview.import.not-ready')}>
        {text('portalReview.import.submit')}
      </Action>
    </Form>
  );
}
