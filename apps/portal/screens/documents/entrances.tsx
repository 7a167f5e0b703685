import { Alert, Textfield } from '@digdir/designsystemet-react';
import { FileTextIcon } from '@navikt/aksel-icons';
import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import { sum } from '#rules';
import { useRead } from '../../shared/api/hooks.ts';
import { useTitles } from '../../shared/api/listings.ts';
import { nameFrom } from '../../shared/listing/name-from.ts';
import { usePageLink } from '../../shared/pages.ts';
import { useText } from '../../shared/text.ts';
import { Action } from '../../shared/ui/action.tsx';
import { Drawer } from '../../shared/ui/drawer.tsx';
import { Form } from '../../shared/ui/form.tsx';
import { Section } from '../../shared/ui/page.tsx';
import { TextLink } from '../../shared/ui/text-link.tsx';

// The ways to a test set's documents from other pages.

export function StartFromDocuments(): ReactNode {
  const text = useText();
  const link = usePageLink();
  const navigate = useNavigate();
  const [typed, setTyped] = useState<string>();
  const testSet = nameFrom(typed);
  return (
    <>
      <Action needs="manage" variant="secondary" onClick={() => setTyped('')}>
        <FileTextIcon aria-hidden />
        {text('documents.start')}
      </Action>
      {typed !== undefined && (
        <Drawer centred title={text('documents.start')} onClose={() => setTyped(undefined)}>
          <Form onSubmit={() => void navigate(link('documents', { testSet }))}>
            <Textfield
              ref={(input) => input?.setCustomValidity(testSet ? '' : text('input.name'))}
              autoComplete="off"
              label={text('documents.name')}
              description={text('documents.name-hint')}
              value={typed}
              onChange={({ target }) => setTyped(target.value)}
            />
            <Action type="submit">{text('documents.go-on')}</Action>
          </Form>
        </Drawer>
      )}
    </>
  );
}

export function ToDocuments({ testSet }: { testSet: string }): ReactNode {
  return (
    <Action variant="secondary" to={usePageLink()('documents', { testSet })}>
      <FileTextIcon aria-hidden />
      {useText()('documents.title')}
    </Action>
  );
}

export function FlaggedNotice({ testSet }: { testSet: string }): ReactNode {
  const text = useText();
  const link = usePageLink();
  const { items = [] } = useRead('/test-sets/:testSet/documents', { testSet }).data ?? {};
  const count = sum(items.map(({ flagged }) => flagged));
  if (count === 0) return null;
  return (
    <Alert data-color="warning">
      {text('documents.flagged.count', { count })}{' '}
      <TextLink to={link('documents', { testSet })}>{text('documents.flagged.see')}</TextLink>
    </Alert>
  );
}

/** Also the test sets that have no version yet, and so are in no other list. */
export function WithDocuments(): ReactNode {
  const text = useText();
  const link = usePageLink();
  const titleOf = useTitles('testSet');
  const { items = [] } = useRead('/documents', {}).data ?? {};
  if (items.length === 0) return null;
  return (
    <Section title={text('documents.title')}>
      <ul className="plain-list stack tight">
        {items.map(({ testSet, documents: count }) => (
          <li key={testSet}>
            <TextLink to={link('documents', { testSet })}>
              {text('documents.count-for', { count, testSet: titleOf(testSet) })}
            </TextLink>
          </li>
        ))}
      </ul>
    </Section>
  );
}
