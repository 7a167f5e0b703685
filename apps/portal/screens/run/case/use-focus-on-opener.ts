import { useEffect, useRef } from 'react';

/** When a drawer closes, focus goes to the link for what it showed last, even if that link did not open it. */
export function useFocusOnOpener(attribute: string, shown: string | undefined): void {
  const last = useRef(shown);
  useEffect(() => {
    if (shown === undefined && last.current !== undefined)
      document.querySelector<HTMLElement>(`[${attribute}="${CSS.escape(last.current)}"]`)?.focus();
    last.current = shown;
  }, [attribute, shown]);
}
