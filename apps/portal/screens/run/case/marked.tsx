import type { ReactNode } from 'react';
import { useLanguage } from '../../../shared/text.ts';
import { Shortened } from '../../../shared/ui/long-text.tsx';
import { type Finding, headingOf } from './findings.ts';
import { stretchesOf } from './highlights.ts';
import '../run.css';

/** A claim has the same number in the answer and in its passage. */
export type Mark = Finding & { claim?: number };

export function withClaimsNumbered(findings: Finding[], output: string): Mark[] {
  const placeOf = ({ quote = '' }: Finding): number => output.indexOf(quote);
  const claims = findings.filter(({ support }) => support).sort((a, b) => placeOf(a) - placeOf(b));
  return findings.map((finding) => (finding.support ? { ...finding, claim: claims.indexOf(finding) + 1 } : finding));
}

export function Marked({ value, marks }: { value: string; marks: Mark[] }): ReactNode {
  const language = useLanguage();
  return (
    <Shortened length={value.length}>
      {(shorten) => (
        <p className="verbatim">
          {stretchesOf(shorten(value), marks).map(({ text, by }, index, all) => {
            if (!by[0]) return text;
            const ending = by.flatMap((mark) => (all[index + 1]?.by.includes(mark) ? [] : (mark.claim ?? [])));
            return (
              <mark
                key={index}
                className="run-quote"
                data-outcome={by[0].outcome}
                data-claims={ending.join(', ') || undefined}
                title={headingOf(language, by[0])}
              >
                {text}
              </mark>
            );
          })}
        </p>
      )}
    </Shortened>
  );
}
