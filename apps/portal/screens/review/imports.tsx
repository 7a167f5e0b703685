import { Textfield } from '@digdir/designsystemet-react';
import { type ReactNode, useState } from 'react';
import type { LabelImport } from '#contracts';
import { useWrite } from '../../shared/api/hooks.ts';
import { useMay } from '../../shared/session.ts';
import { useText } from '../../shared/text.ts';
import { Action } from '../../shared/ui/action.tsx';
import { Drawer } from '../../shared/ui/drawer.tsx';
import { Form } from '../../shared/ui/form.tsx';
import { Section } from '../../shared/ui/page.tsx';
import { ProblemAlert } from '../../shared/ui/problem.tsx';
import { Time } from '../../shared/ui/time.tsx';

export function Imports({ run, imports }: { run: string; imports: LabelImport[] }): ReactNode {
  const text = useText();
  const may = useMay();
  const [chosen, setChosen] = useState<string>();
  return (
    <Section title={text('portalReview.imports.title')}>
      <ul className="plain-list panel review-rows">
        {imports.map(({ id, source, summary, createdBy, createdAt }) => (
          <li key={id} className="review-row">
            <div className="stack tight">
              <b>{source}</b>
              <p className="prose">{summary.message}</p>
              <p className="subtle small">
                {createdBy} · <Time at={createdAt} />
              </p>
            </div>
            {may('manage-gates') && (
              <Action variant="tertiary" data-color="danger" data-size="sm" onClick={() => setChosen(id)}>
                {text('portalReview.imports.withdraw')}
              </Action>
            )}
          </li>
        ))}
      </ul>
      {chosen && <Withdrawal run={run} id={chosen} onClose={() => setChosen(undefined)} />}
    </Section>
  );
}

function Withdrawal({ run, id, onClose }: { run: string; id: string; onClose: () => void }): ReactNode {
  const text = useText();
  const [reason, setReason] = useState('');
  const withdraw = useWrite('POST /eval-runs/:run/labels/withdrawals', { run }, onClose);
  return (
    <Drawer centred title={text('portalReview.imports.withdraw')} onClose={onClose}>
      <Form onSubmit={() => withdraw.mutate({ import: id, reason })}>
        <Textfield
          label={text('portalReview.imports.reason')}
          description={text('portalReview.imports.reason-hint')}
          value={reason}
          onChange={({ target }) => setReason(target.value)}
        />
        <ProblemAlert error={withdraw.error} />
        <Action
          type="submit"
          data-color="danger"
          loading={withdraw.isPending}
          unavailable={!reason.trim() && text('portalReview.imports.no-reason')}
        >
          {text('portalReview.imports.withdraw')}
        </Action>
      </Form>
    </Drawer>
  );
}
