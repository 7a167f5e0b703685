import { Textfield } from '@digdir/designsystemet-react';
import { type ReactNode, useMemo } from 'react';
import { useUnsaved } from '../../../shared/state/unsaved.ts';
import { useSettled } from '../../../shared/state/use-settled.ts';
import { useText } from '../../../shared/text.ts';
import type { Destination } from './destination.ts';
import { Review } from './review.tsx';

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
