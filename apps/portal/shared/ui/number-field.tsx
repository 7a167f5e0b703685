import { Textfield } from '@digdir/designsystemet-react';
import { type ReactNode, useState } from 'react';

interface Props {
  label: string;
  description?: string;
  /** A unit. */
  suffix?: string;
  value: string;
  onChange: (value: string) => void;
  /** What is wrong with the value. It stops the `Form`, and is shown once the user has stopped typing. */
  mistake: string | false;
}

/** A short field for a number that is kept as it was typed. */
export function NumberField({ mistake, onChange, ...field }: Props): ReactNode {
  const [isTyping, setTyping] = useState(false);
  return (
    <Textfield
      {...field}
      ref={(input) => input?.setCustomValidity(mistake || '')}
      inputMode="decimal"
      autoComplete="off"
      size={6}
      error={!isTyping && mistake}
      onChange={({ target }) => {
        setTyping(true);
        onChange(target.value);
      }}
      onBlur={() => setTyping(false)}
      onKeyDown={({ key }) => setTyping(key !== 'Enter')}
    />
  );
}
