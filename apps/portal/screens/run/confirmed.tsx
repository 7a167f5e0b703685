import { Button } from '@digdir/designsystemet-react';
import { type ComponentProps, type ReactNode, useEffect, useState } from 'react';
import { problemOf } from '../../shared/api/client.ts';
import { usePageLink } from '../../shared/pages.ts';
import { useText } from '../../shared/text.ts';
import { Action } from '../../shared/ui/action.tsx';
import { Drawer } from '../../shared/ui/drawer.tsx';
import { Form } from '../../shared/ui/form.tsx';
import { ProblemAlert } from '../../shared/ui/problem.tsx';
import { TextLink } from '../../shared/ui/text-link.tsx';

interface Props extends Pick<ComponentProps<typeof Action>, 'needs' | 'unavailable' | 'variant'> {
  label: string;
  explanation: string;
  write: { isPending: boolean; error: unknown; reset: () => void };
  onConfirm: () => void;
  children?: ReactNode;
}

/** Starting a run costs money and stopping one loses time, so each says what it does first. */
export function Confirmed({ needs = 'run', unavailable, variant = 'tertiary', ...question }: Props): ReactNode {
  const [isAsking, setAsking] = useState(false);
  const close = (): void => {
    setAsking(false);
    question.write.reset();
  };
  return (
    <>
      <Action needs={needs} unavailable={unavailable} variant={variant} data-size="sm" onClick={() => setAsking(true)}>
        {question.label}
      </Action>
      {isAsking && <Question {...question} onClose={close} />}
    </>
  );
}

function Question({
  label,
  explanation,
  write,
  onConfirm,
  onClose,
  children,
}: Props & { onClose: () => void }): ReactNode {
  const text = useText();
  const link = usePageLink();
  const continuedIn = (problemOf(write.error) as { run?: string } | undefined)?.run;
  useEffect(() => catchFocus, []);
  return (
    <Drawer centred title={label} onClose={onClose}>
      <Form onSubmit={onConfirm}>
        <p>{explanation}</p>
        {children}
        <ProblemAlert error={write.error}>
          {continuedIn && (
            <TextLink to={link('run', { run: continuedIn })}>{text('portalRuns.follow-up.see-continued')}</TextLink>
          )}
        </ProblemAlert>
        <div className="row">
          <Action type="submit" loading={write.isPending}>
            {label}
          </Action>
          <Button variant="tertiary" onClick={onClose}>
            {text('portalRuns.not-now')}
          </Button>
        </div>
      </Form>
    </Drawer>
  );
}

/** The button that the focus would go back to may be gone, as Cancel is once the run has ended. */
function catchFocus(): void {
  if (document.activeElement === document.body) document.querySelector('main')?.focus({ preventScroll: true });
}
