import type { KindResult, ParityView, VariantPair } from '#contracts';
import { formatBounds, formatNumber, formatPoints, formatShare, UNKNOWN } from '#i18n';
import { plainText, shortened } from '../terminal/plain-text.ts';
import type { Terminal } from '../terminal/terminal.ts';
import { inputLine } from './steps.ts';
import { tableLines } from './table.ts';

const COLUMNS = ['kind', 'originals', 'variants', 'difference', 'interval', 'groups', 'needed', 'missing'] as const;
const LABEL_LENGTH = 30;

/** Each kind of variant against its originals, or nothing where the run has none. */
export function kindLines(terminal: Terminal, parity: ParityView): string[] {
  return parity.kinds.length > 0
    ? [...tableLines(terminal, [kindRows(terminal, parity)]), ...kindNotes(terminal, parity)]
    : [];
}

export function kindRows(terminal: Terminal, { kinds }: ParityView): string[][] {
  const heading = COLUMNS.map((name) => terminal.text(`variants.brief.${name}`));
  return [heading, ...kinds.map((kind) => kindRow(terminal, kind))];
}

export function kindNotes(terminal: Terminal, { kinds, margin }: ParityView): string[] {
  const outside = kinds.filter(({ standing }) => standing === 'outside');
  return [
    ...outside.map(({ variant }) =>
      terminal.styled('red', terminal.text('variants.outside', { variant: plainText(variant), points: margin * 100 })),
    ),
    terminal.styled('dim', terminal.text('variants.brief.legend', { points: margin * 100 })),
  ];
}

export function pairLines(terminal: Terminal, pair: VariantPair): string[] {
  const { original } = pair;
  const title = terminal.text('variants.run.pair', {
    variant: plainText(pair.variant),
    id: plainText(pair.case),
    passed: formatShare(terminal.language, pair.passed),
    original: plainText(original.case),
    before: formatShare(terminal.language, original.passed),
  });
  const inputs = [original, pair].flatMap(({ input }) =>
    input === undefined ? [] : `  ${terminal.styled('dim', inputLine(terminal, input))}`,
  );
  return [title, ...inputs];
}

function kindRow(terminal: Terminal, { variant, originals, variants, difference, groupsNeeded }: KindResult): string[] {
  const { language } = terminal;
  return [
    shortened(terminal.text('variants.kind', { variant: plainText(variant) }), LABEL_LENGTH),
    formatShare(language, originals),
    formatShare(language, variants),
    formatPoints(language, difference.estimate),
    difference.n > 0 ? terminal.text('variants.bounds', formatBounds(language, difference, formatPoints)) : UNKNOWN,
    ...[difference.n, groupsNeeded, difference.missing].map((count) => formatNumber(language, count)),
  ];
}
