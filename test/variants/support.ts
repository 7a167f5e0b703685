import { times } from '../support/world.ts';

export const PARITY = { testSet: 'basics', kind: 'parity', margin: 0.1 };

/** The default service echoes its input, so these pass. */
export const originals = (count) =>
  times(count, (n) => ({ id: `c${n}`, input: `Når får jeg svar på sak ${n}?`, expected: { contains: 'sak' } }));

export const variant = ({ id, input }, kind, rest) => ({
  id: `${id}-${kind}`,
  group: id,
  variant: kind,
  input: `${kind}: ${input}`,
  ...rest,
});

export const withVariants = (cases, kind = 'dialekt') => cases.flatMap((each) => [each, variant(each, kind)]);
