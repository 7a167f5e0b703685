export { isWrittenLanguage, readLanguage, WRITTEN_LANGUAGES, type WrittenLanguage } from './identify.ts';
