import { Checkbox } from '@digdir/designsystemet-react';
import { type ReactNode, useState } from 'react';
import type { DocumentView } from '#contracts';
import { usePages, useWrite } from '../../shared/api/hooks.ts';
import { useUrlState } from '../../shared/state/url-state.ts';
import { useText } from '../../shared/text.ts';
import { ConfirmedAction } from '../../shared/ui/confirmed-action.tsx';
import { Drawer } from '../../shared/ui/drawer.tsx';
import { Fold } from '../../shared/ui/fold.tsx';
import { Section } from '../../shared/ui/page.tsx';
import { Paged } from '../../shared/ui/paged.tsx';
import { Upload } from './upload.tsx';

export function DocumentDrawer({ testSet, document }: { testSet: string; document: DocumentView }): ReactNode {
  const text = useText();
  const url = useUrlState();
  const values = { testSet, document: document.id };
  const [uncovered, setUncovered] = useState(true);
  const close = (): void => url.set({ document: '' });
  const query = usePages('/test-sets/:testSet/documents/:document/passages', { ...values, uncovered, limit: 20 });
  const remove = useWrite('DELETE /test-sets/:testSet/documents/:document', values, close);
  return (
    <Drawer title={document.name} onClose={close}>
      <Fold title={text('documents.replace-or-remove')}>
        <Upload testSet={testSet} replaces={document.id} />
        <ConfirmedAction
          needs="manage"
          label={text('documents.remove')}
          explanation={text('documents.remove-hint')}
          write={remove}
          onConfirm={() => remove.mutate()}
        />
      </Fold>
      <Checkbox
        label={text('documents.only-uncovered')}
        checked={uncovered}
        onChange={() => setUncovered(!uncovered)}
      />
      <Paged query={query} empty={<p>{text('documents.all-covered')}</p>}>
        {(passages) =>
          passages.map(({ number, page, text: passage, cases, proposals }) => (
            <Section
              key={number}
              level={3}
              title={page ? text('documents.passage-on-page', { number, page }) : text('documents.passage', { number })}
              lead={text('documents.quoted-by', { cases, proposals })}
            >
              <p className="verbatim">{passage}</p>
            </Section>
          ))
        }
      </Paged>
    </Drawer>
  );
}
