import type { ReactNode } from 'react';
import type { RunSummary } from '#contracts';
import { usePageLink } from '../pages.ts';
import { useText } from '../text.ts';
import { TextLink } from './text-link.tsx';

/** Says which tool or branch a run is from, where it is not the service's own. */
export function PartOf({ partOf, branch }: Pick<RunSummary, 'partOf' | 'branch'>): ReactNode {
  const text = useText();
  const link = usePageLink();
  if (branch) return <p className="subtle small">{text('branches.run', { branch })}</p>;
  if (!partOf) return null;
  if (partOf.kind === 'watch') return <p className="small">{text('watch.part-of')}</p>;
  return (
    <p className="small">
      {partOf.kind === 'matrix' ? (
        <TextLink to={link('matrix', { matrix: partOf.id })}>{text('portalMatrix.part-of')}</TextLink>
      ) : (
        <TextLink to={link('optimisation', { optimisation: partOf.id })}>{text('portalOptimiser.part-of')}</TextLink>
      )}
    </p>
  );
}
