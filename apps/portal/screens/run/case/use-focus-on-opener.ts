import { useEffect, useRef } from 'react';

/**
 * When a drawer closes, focus goes to the link for what it showed last, even if that link did not open it. One that was
 * opened by its address can close before the links are loaded, and the focus then waits for them.
 */
export function useFocusOnOpener(attribute: string, shown: string | undefined, areLinksLoaded = true): void {
  const last = useRef(shown);
  useEffect(() => {
    if (shown === undefined && last.current !== undefined) {
      if (!areLinksLoaded) return;
      document.querySelector<HTMLElement>(`[${attribute}="${CSS.escape(last.current)}"]`)?.focus();
    }
    last.current = shown;
  }, [attribute, shown, areLinksLoaded]);
}
