import type { ReactNode } from 'react';
import type { Passage } from '#rules';
import { useText } from '../../../shared/text.ts';
import { Fold } from '../../../shared/ui/fold.tsx';
import { type Mark, Marked } from './marked.tsx';

/** Those that the judge quotes stand open. Where it quotes none, the first does. */
export function Passages({ passages, marks }: { passages: Passage[]; marks: Mark[] }): ReactNode {
  const text = useText();
  const all = passages.map((passage, index) => ({
    ...passage,
    index,
    quoted: marks.flatMap((mark) => (mark.evidence?.passage === index ? { ...mark, found: mark.evidence } : [])),
  }));
  const hasQuotes = all.some(({ quoted }) => quoted.length > 0);
  const isOpen = ({ quoted, index }: (typeof all)[number]): boolean => (hasQuotes ? quoted.length > 0 : index === 0);
  const rest = all.filter((passage) => !isOpen(passage));
  const show = ({ id, index, text: value, quoted }: (typeof all)[number]): ReactNode => (
    <div key={index} className="small">
      <b>{id ?? text('portalRuns.passages.numbered', { number: index + 1 })}</b>
      <Marked value={value} marks={quoted} />
    </div>
  );
  if (all.length === 0) return <p className="subtle">{text('portalRuns.passages.none')}</p>;
  return (
    <>
      {all.filter(isOpen).map(show)}
      {rest.length > 0 && (
        <Fold title={text('portalRuns.passages.more', { count: rest.length })}>{rest.map(show)}</Fold>
      )}
    </>
  );
}
