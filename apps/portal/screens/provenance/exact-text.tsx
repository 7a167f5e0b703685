import type { ReactNode } from 'react';
import { Fold } from '../../shared/ui/fold.tsx';
import { Shortened } from '../../shared/ui/long-text.tsx';
import './provenance.css';

/** A text just as it was sent or received, folded away. */
export function ExactText({ title, value }: { title: string; value: string }): ReactNode {
  return (
    <Fold title={title}>
      <Shortened length={value.length}>
        {(shorten) => <pre className="verbatim provenance-text">{shorten(value)}</pre>}
      </Shortened>
    </Fold>
  );
}
