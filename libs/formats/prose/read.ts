import { EtterprovError } from '#contracts';
import type { MessageCode } from '#i18n';

export interface Paragraph {
  text: string;
  /** Where it begins, in a format that has pages. */
  page?: number;
}

/** What a reader makes of a file. */
export interface Read {
  paragraphs: Paragraph[];
  pages?: number;
  /** Pages with no text, which may be scans. */
  blankPages?: number;
}

type Within<Code> = Code extends `documents.unreadable.${infer Cause}` ? Cause : never;

export function unreadable(cause: Within<MessageCode>): EtterprovError {
  return new EtterprovError('unreadable-document', {}, [{ code: `documents.unreadable.${cause}` }]);
}
