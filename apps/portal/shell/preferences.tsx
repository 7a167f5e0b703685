import { Button } from '@digdir/designsystemet-react';
import { MoonIcon, SunIcon } from '@navikt/aksel-icons';
import { type ReactNode, useLayoutEffect, useSyncExternalStore } from 'react';
import { refresh } from '../shared/api/cache.ts';
import { CHOSEN_LANGUAGE } from '../shared/api/client.ts';
import { inBrowser, useStored } from '../shared/state/stored.ts';
import { useLanguage, useText } from '../shared/text.ts';

const CHOSEN_COLOURS = 'colours';
const prefersDark = matchMedia('(prefers-color-scheme: dark)');

export function LanguageSwitch(): ReactNode {
  const other = useLanguage() === 'nb' ? 'en' : 'nb';
  const change = (): void => {
    inBrowser.set(CHOSEN_LANGUAGE, other);
    void refresh();
  };
  return (
    <Button variant="tertiary" lang={other} onClick={change}>
      {useText()('portal.shell.other-language')}
    </Button>
  );
}

/** Switching back to the system's colours follows the system again. */
export function ColourSwitch(): ReactNode {
  const text = useText();
  const system = useSyncExternalStore(onSystemChange, () => (prefersDark.matches ? 'dark' : 'light'));
  const chosen = useStored<'light' | 'dark'>(inBrowser, CHOSEN_COLOURS);
  const other = (chosen ?? system) === 'dark' ? 'light' : 'dark';
  const change = (): void =>
    other === system ? inBrowser.remove(CHOSEN_COLOURS) : inBrowser.set(CHOSEN_COLOURS, other);

  useLayoutEffect(() => {
    document.documentElement.setAttribute('data-color-scheme', chosen ?? 'auto');
  }, [chosen]);

  return (
    <Button variant="tertiary" icon aria-label={text(`portal.shell.colours.${other}`)} onClick={change}>
      {other === 'dark' ? <MoonIcon aria-hidden /> : <SunIcon aria-hidden />}
    </Button>
  );
}

function onSystemChange(listener: () => void): () => void {
  prefersDark.addEventListener('change', listener);
  return () => prefersDark.removeEventListener('change', listener);
}
