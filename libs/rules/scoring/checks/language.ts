import { isWrittenLanguage, readLanguage, type WrittenLanguage } from '../../language/index.ts';
import { notPassed, PASSED } from '../findings.ts';
import { outputOf, proseOf } from '../output.ts';
import type { Check } from './check.ts';

/**
 * An answer too short to have a language is not applicable, and the other checks decide. A mixed answer may well be in
 * the wrong language, so its score is missing and the case cannot pass.
 */
export const LANGUAGE: Check<WrittenLanguage> = {
  name: 'language',
  reads: ({ inLanguage }, { language }) => inLanguage !== false && isWrittenLanguage(language) && language,
  isMeasure: ({ expected }) => !expected.inLanguage,
  score(wanted, answer) {
    const reading = readLanguage(proseOf(outputOf(answer)), wanted);
    switch (reading.is) {
      case 'wanted':
        return PASSED;
      case 'another':
        return notPassed({ code: `scores.reasons.language.${reading.language ?? 'other'}` });
      case 'too-short':
        return { status: 'not-applicable', reason: { code: 'scores.reasons.language.too-short' } };
      case 'unclear':
        return { status: 'missing', reason: { code: 'scores.reasons.language.unclear' } };
    }
  },
};
