import { en } from './en/index.ts';
import { nb } from './nb/index.ts';

export const resources = { en: { translation: en }, nb: { translation: nb } };
