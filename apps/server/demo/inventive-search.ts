import { FAQ } from './faq.ts';

/** A service that gets its prices wrong, for seeing answers held against their passages. */
export const INVENTIVE = {
  service: 'simulated-writer',
  testSet: 'tro-mot-kildene',
  spec: { kind: 'faq-search', stemming: true, weighting: true, inventing: true },
  file: {
    defaults: { expected: { faithful: true, figures: true, personalData: false } },
    cases: FAQ.map(({ id, question }) => ({ id, input: question, language: 'nb', expected: { sources: [id], k: 3 } })),
  },
};
