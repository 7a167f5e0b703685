import { Alert, Textfield } from '@digdir/designsystemet-react';
import { useMutation } from '@tanstack/react-query';
import { type ReactNode, useEffect, useRef, useState } from 'react';
import type { FoundTexts, TextErasureView, TextQuery } from '#contracts';
import { request } from '../../shared/api/client.ts';
import { useTenantAddress } from '../../shared/api/hooks.ts';
import { useText } from '../../shared/text.ts';
import { Action } from '../../shared/ui/action.tsx';
import { Form } from '../../shared/ui/form.tsx';
import { Section } from '../../shared/ui/page.tsx';
import { ProblemAlert } from '../../shared/ui/problem.tsx';
import { EraseFound } from './erase-found.tsx';
import { BeyondReach, Found, FoundCounts } from './found.tsx';
import './retention.css';

/** The text is someone's name, so it is kept in memory alone: never in the address or the browser's storage. */
export function TextSearch(): ReactNode {
  const text = useText();
  const address = useTenantAddress()('/text-searches');
  const field = useRef<HTMLInputElement>(null);
  const [typed, setTyped] = useState('');
  const [erased, setErased] = useState<TextErasureView>();
  // A mutation and not a query, so that live updates do not repeat it: it reads every text, and can be audited.
  const search = useMutation({
    mutationFn: (body: TextQuery) => request<FoundTexts>(address, { method: 'POST', body }),
    onMutate: () => setErased(undefined),
    gcTime: 0,
  });
  const found = search.data;

  const type = (value: string): void => {
    setTyped(value);
    // Clears the results, since an erasure uses the field's text and must match what is listed.
    search.reset();
  };
  const finish = (result: TextErasureView): void => {
    type('');
    setErased(result);
  };
  useEffect(() => {
    if (erased) field.current?.focus();
  }, [erased]);

  return (
    <Section title={text('portalAudit.search.title')} lead={text('portalAudit.search.lead')}>
      <Form onSubmit={() => search.mutate({ text: typed })}>
        <div className="retention-search">
          <Textfield
            ref={field}
            label={text('portalAudit.search.text')}
            description={text('portalAudit.search.hint')}
            maxLength={200}
            autoComplete="off"
            spellCheck={false}
            value={typed}
            onChange={({ target }) => type(target.value)}
          />
          <Action type="submit" needs="manage" variant="secondary" loading={search.isPending}>
            {text('portalAudit.search.submit')}
          </Action>
        </div>
      </Form>
      <ProblemAlert error={search.error} labelOf={() => text('portalAudit.search.text')} />
      <div aria-live="polite" className="stack retention-outcome">
        {found && <FoundCounts {...found} />}
        {found && <BeyondReach {...found} />}
        {erased && (
          <Alert data-color="success">
            {text('audit.search.erased', { cases: erased.cases, answers: erased.answers })}
            {erased.material > 0 && ` ${text('proposals.search.erased', { material: erased.material })}`}
            {Boolean(erased.liveAnswers) && ` ${text('watch.search.erased', { n: erased.liveAnswers ?? 0 })}`}
          </Alert>
        )}
        {erased && <BeyondReach {...erased} />}
      </div>
      {found &&
        (found.leavesOutLive ||
          [found.cases, found.answers, found.material, found.liveAnswers].some(({ total }) => total > 0)) && (
          <>
            <Found {...found} />
            <EraseFound wanted={typed} found={found} onErased={finish} />
          </>
        )}
    </Section>
  );
}
