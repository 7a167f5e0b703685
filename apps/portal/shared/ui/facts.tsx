import type { ReactNode } from 'react';
import { UNKNOWN } from '#i18n';
import './facts.css';

/** A fact that is undefined is left out. One that is null or empty is unknown. */
export function Facts({ facts }: { facts: [name: string, value: ReactNode][] }): ReactNode {
  return (
    <dl className="facts">
      {facts.map(
        ([name, value], index) =>
          value !== undefined && (
            <div key={index}>
              <dt className="subtle">{name}</dt>
              <dd>{value || UNKNOWN}</dd>
            </div>
          ),
      )}
    </dl>
  );
}
