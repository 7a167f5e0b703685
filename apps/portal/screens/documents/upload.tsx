import { Button, EXPERIMENTAL_FileUpload as FileUpload, Field, Label } from '@digdir/designsystemet-react';
import { CloudUpIcon } from '@navikt/aksel-icons';
import { type ReactNode, useState } from 'react';
import type { DocumentView } from '#contracts';
import { refresh } from '../../shared/api/cache.ts';
import { change } from '../../shared/api/client.ts';
import { useRead, useTenantAddress } from '../../shared/api/hooks.ts';
import { useMay } from '../../shared/session.ts';
import { useText } from '../../shared/text.ts';
import { Loading } from '../../shared/ui/loaded.tsx';
import { ProblemAlert } from '../../shared/ui/problem.tsx';
import '../../shared/ui/file-field.css';

interface Outcome {
  name: string;
  words: string;
  error?: unknown;
}

/** Sends files one after another, and says of each how it went. With `replaces`, it takes one. */
export function Upload({ testSet, replaces }: { testSet: string; replaces?: string }): ReactNode {
  const text = useText();
  const address = useTenantAddress();
  const max = useRead('/catalogue', {}).data?.limits.fileBytes ?? Infinity;
  const [outcomes, setOutcomes] = useState<Outcome[]>([]);
  const [left, setLeft] = useState(0);

  const send = async (file: File): Promise<Outcome> => {
    const { name } = file;
    if (file.size > max) return { name, words: text('files.too-large', { max }) };
    const to = address('/test-sets/:testSet/documents', { testSet, filename: name, replaces });
    return change<DocumentView>(to, { method: 'POST', body: file }).then(
      ({ version, passages }) => ({ name, words: text('documents.saved', { version, count: passages }) }),
      (error: unknown) => ({ name, words: text('documents.not-saved'), error }),
    );
  };
  const take = async (input: HTMLInputElement): Promise<void> => {
    const files = [...(input.files ?? [])];
    input.value = '';
    if (left === 0) setOutcomes([]);
    setLeft((count) => count + files.length);
    for (const file of files) {
      const outcome = await send(file);
      await refresh();
      setOutcomes((earlier) => [...earlier, outcome]);
      setLeft((count) => count - 1);
    }
  };

  if (!useMay()('manage')) return null;
  const label = text(replaces ? 'documents.replace' : 'documents.add');
  return (
    <div className="stack">
      <Field className="file-field">
        <Label className="ds-sr-only">{label}</Label>
        <FileUpload>
          <CloudUpIcon aria-hidden />
          <Field.Description className="small">
            {text('documents.formats')} {!replaces && text('documents.same-name')}
          </Field.Description>
          <Button asChild variant="secondary">
            <span>{label}</span>
          </Button>
          <input type="file" multiple={!replaces} onChange={({ target }) => void take(target)} />
        </FileUpload>
      </Field>
      <div aria-live="polite" className="stack tight sets-notice">
        {outcomes.map(({ name, words, error }, index) => (
          <div key={index} className="stack tight">
            <p className="verbatim">
              <b>{name}</b>: {words}
            </p>
            <ProblemAlert error={error} />
          </div>
        ))}
        {left > 0 && <Loading />}
      </div>
    </div>
  );
}
