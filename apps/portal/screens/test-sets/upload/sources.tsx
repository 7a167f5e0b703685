import {
  Button,
  EXPERIMENTAL_FileUpload as FileUpload,
  Field,
  Label,
  Textfield,
  ValidationMessage,
} from '@digdir/designsystemet-react';
import { CloudUpIcon } from '@navikt/aksel-icons';
import { type ReactNode, useMemo, useState } from 'react';
import { useRead } from '../../../shared/api/hooks.ts';
import { useUnsaved } from '../../../shared/state/unsaved.ts';
import { useText } from '../../../shared/text.ts';
import { Download } from '../../../shared/ui/download.tsx';
import { useSettled } from '../../../shared/state/use-settled.ts';
import type { Destination } from './destination.ts';
import { Review } from './review.tsx';

interface FileProps {
  file?: File;
  onChange: (file?: File) => void;
  /** Those of a test set by default. */
  formats?: string;
}

export function FileSource({ file, onChange, formats }: FileProps): ReactNode {
  const text = useText();
  const max = useRead('/catalogue', {}).data?.limits.fileBytes ?? Infinity;
  const [fault, setFault] = useState('');
  const refuse = (reason: string): void => {
    setFault(reason);
    onChange(undefined);
  };

  /** It takes a copy, since a browser will not read a file again once it has been saved anew in Excel. */
  const take = async (input: HTMLInputElement): Promise<void> => {
    const chosen = input.files?.[0];
    input.value = '';
    if (!chosen) return;
    if (chosen.size > max) return refuse(text('files.too-large', { max }));
    try {
      onChange(new File([await chosen.arrayBuffer()], chosen.name));
      setFault('');
    } catch {
      refuse(text('portalTestSets.upload.unreadable'));
    }
  };

  return (
    <Field className="sets-file" data-chosen={file && ''}>
      <Label className="ds-sr-only">{text('portalTestSets.upload.source.file')}</Label>
      <FileUpload>
        <CloudUpIcon aria-hidden />
        <Field.Description className="sets-file-name verbatim">
          {file?.name ?? text('portalTestSets.upload.drop')}
        </Field.Description>
        {!file && (
          <Field.Description className="small">{formats ?? text('portalTestSets.upload.formats')}</Field.Description>
        )}
        <Button asChild variant={file ? 'secondary' : 'primary'}>
          <span>{text(file ? 'portalTestSets.upload.choose-again' : 'portalTestSets.upload.choose')}</span>
        </Button>
        <input type="file" onChange={({ target }) => void take(target)} />
      </FileUpload>
      {fault && <ValidationMessage>{fault}</ValidationMessage>}
    </Field>
  );
}

export function PasteSource({ destination }: { destination: Destination }): ReactNode {
  const text = useText();
  const { value, set } = useUnsaved(`${destination.unsavedAs}/rows`, '');
  const rows = useSettled(value);
  const file = useMemo(() => new File([rows], 'pasted.tsv'), [rows]);
  return (
    <>
      <Textfield
        multiline
        rows={6}
        wrap="off"
        spellCheck={false}
        className="code"
        label={text('portalTestSets.upload.rows')}
        description={text('portalTestSets.upload.rows-hint')}
        value={value}
        onChange={({ target }) => set(target.value)}
      />
      {rows.trim() && <Review file={file} destination={destination} isChanging={rows !== value} />}
    </>
  );
}

export function Template(): ReactNode {
  return <Download path="/templates/test-set" formats={['xlsx']} label={useText()('portalTestSets.upload.template')} />;
}
