import en from './en/portal.json' with { type: 'json' };
import nb from './nb/portal.json' with { type: 'json' };

/** A browser starts with the texts of the shell and the first screen. `loadPortalTexts` brings the rest. */
export const resources = { en: { translation: { portal: en } }, nb: { translation: { portal: nb } } };
