import { createRequire } from 'node:module';
import type * as Numfmt from 'numfmt';

let library: typeof Numfmt | undefined;

/** Loaded at first use, since it sets up its locales as it loads, and most commands read no workbook. */
export function numfmt(): typeof Numfmt {
  return (library ??= createRequire(import.meta.url)('numfmt') as typeof Numfmt);
}
