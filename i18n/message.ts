import type { en } from './en/index.ts';

export const LANGUAGES = ['en', 'nb'] as const;
export type Language = (typeof LANGUAGES)[number];

type WithoutPlural<Key> = Key extends `${infer Base}_${'one' | 'other'}` ? Base : Key;
type Keys<Catalogue> = {
  [Key in keyof Catalogue & string]: Catalogue[Key] extends string
    ? WithoutPlural<Key>
    : `${Key}.${Keys<Catalogue[Key]>}`;
}[keyof Catalogue & string];

export type MessageCode = Keys<typeof en>;
export type MessageParams = Record<string, string | number>;

/** Where in a file or a request a message applies. */
export interface Place {
  line?: number;
  row?: number;
  column?: string;
  case?: string;
  path?: string;
  /** The phase of an attempt. */
  setup?: boolean;
  step?: number;
  cleanup?: boolean;
}

/** Something to tell a user, kept as data until the edge knows the user's language. */
export interface Message {
  code: MessageCode;
  params?: MessageParams;
  at?: Place;
}
