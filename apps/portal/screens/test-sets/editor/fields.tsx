import { Button, Fieldset, Textarea, Textfield, ValidationMessage } from '@digdir/designsystemet-react';
import { PlusIcon, XMarkIcon } from '@navikt/aksel-icons';
import { type KeyboardEvent, type ReactNode, useId, useRef } from 'react';
import { flushSync } from 'react-dom';
import { BETWEEN_WORDS } from '#contracts';
import { JSON_OBJECT, type Notation } from '../../../shared/spec-form/notations.ts';
import { useText } from '../../../shared/text.ts';
import '../test-sets.css';

export const SHORT_JSON: Notation = { ...JSON_OBJECT, rows: 2 };

export interface CaseFieldProps<Value> {
  label: string;
  description?: string;
  error?: string;
  value: Value | undefined;
  /** With `undefined` once it is emptied. */
  onChange: (value: Value | undefined) => void;
}

export function TextField({ value = '', onChange, ...field }: CaseFieldProps<string>): ReactNode {
  return (
    <Textfield
      {...field}
      multiline
      rows={1}
      className="growing"
      value={value}
      onChange={({ target }) => onChange(target.value || undefined)}
    />
  );
}

interface ListProps extends CaseFieldProps<string[]> {
  /** The items are tags or names, so a comma ends one, as in a spreadsheet's cell. */
  ofWords?: boolean;
}

/** Each text has a field of its own, since one may hold line breaks and commas. */
export function ListField({ label, description, error, value = [], ofWords, onChange }: ListProps): ReactNode {
  const text = useText();
  const errorId = useId();
  const list = useRef<HTMLFieldSetElement>(null);
  const items = value.length > 0 ? value : [''];
  const change = (next: string[]): void => onChange(next.length > 1 || next[0] ? next : undefined);
  const changeAndFocus = (next: string[], index: number): void => {
    flushSync(() => change(next));
    const field = list.current?.querySelectorAll('textarea')[index];
    field?.focus();
    field?.setSelectionRange(field.value.length, field.value.length);
  };
  // Two lines in one field would be looked for as one text, so Enter starts the next field instead.
  const onEnter = (event: KeyboardEvent, index: number): void => {
    if (event.key !== 'Enter' || event.shiftKey) return;
    event.preventDefault();
    changeAndFocus(items.toSpliced(index + 1, 0, ''), index + 1);
  };
  const type = (typed: string, index: number): void => {
    const parts = ofWords ? typed.split(BETWEEN_WORDS).map((part) => part.trimStart()) : [typed];
    const next = items.toSpliced(index, 1, ...parts);
    if (parts.length > 1) changeAndFocus(next, index + parts.length - 1);
    else change(next);
  };
  return (
    <Fieldset ref={list} className="sets-list">
      <Fieldset.Legend>{label}</Fieldset.Legend>
      {description && <Fieldset.Description>{description}</Fieldset.Description>}
      {items.map((item, index) => {
        const name = text('portalTestSets.editor.item', { label, number: index + 1 });
        return (
          <div key={index} className="growing sets-item">
            <Textarea
              rows={1}
              aria-label={name}
              aria-invalid={Boolean(error) || undefined}
              aria-describedby={error ? errorId : undefined}
              value={item}
              onKeyDown={(event) => onEnter(event, index)}
              onChange={({ target }) => type(target.value, index)}
            />
            {items.length > 1 && (
              <Button
                icon
                variant="tertiary"
                data-color="neutral"
                aria-label={text('portalTestSets.editor.remove-item', { name })}
                onClick={() => changeAndFocus(items.toSpliced(index, 1), Math.max(index - 1, 0))}
              >
                <XMarkIcon aria-hidden />
              </Button>
            )}
          </div>
        );
      })}
      {error && <ValidationMessage id={errorId}>{error}</ValidationMessage>}
      {items.at(-1) && (
        <Button variant="tertiary" data-size="sm" onClick={() => changeAndFocus([...items, ''], items.length)}>
          <PlusIcon aria-hidden />
          {text('portalTestSets.editor.add-item')}
        </Button>
      )}
    </Fieldset>
  );
}

/** Shows the server's error below a field that has no `error` prop. */
export function WithError({ error, children }: { error?: string; children: ReactNode }): ReactNode {
  return (
    <div className="stack tight growing" data-faulted={error ? '' : undefined}>
      {children}
      {error && <ValidationMessage role="alert">{error}</ValidationMessage>}
    </div>
  );
}
