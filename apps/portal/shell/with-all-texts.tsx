import { type ReactNode, use } from 'react';
import { type Language, loadPortalTexts } from '#i18n';
import { useLanguage } from '../shared/text.ts';

const loading: Partial<Record<Language, Promise<void>>> = {};

/** Suspends until the language is loaded. What stands outside it has the `portal` catalogue only. */
export function WithAllTexts({ children }: { children: ReactNode }): ReactNode {
  const language = useLanguage();
  use((loading[language] ??= loadPortalTexts(language)));
  return children;
}
