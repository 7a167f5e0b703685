import { Checkbox } from '@digdir/designsystemet-react';
import type { ReactNode } from 'react';
import type { Limits } from '#contracts';
import { useUrlState } from '../../shared/state/url-state.ts';
import { useText } from '../../shared/text.ts';
import { Fold } from '../../shared/ui/fold.tsx';
import { NumberField } from '../../shared/ui/number-field.tsx';

const AMOUNTS = ['repetitions', 'concurrency'] as const;

interface Pace {
  repetitions?: number;
  concurrency?: number;
  stopEarly: boolean;
}

/** An amount that is blank or out of range is left out. */
export function usePace(limits: Limits): Pace {
  const url = useUrlState();
  const [repetitions, concurrency] = AMOUNTS.map((name) => {
    const amount = Number(url.get(name));
    return Number.isInteger(amount) && amount >= 1 && amount <= limits[name] ? amount : undefined;
  });
  return { repetitions, concurrency, stopEarly: url.get('stopEarly') === 'true' };
}

export function PaceFields({ limits }: { limits: Limits }): ReactNode {
  const text = useText();
  const url = useUrlState();
  const pace = usePace(limits);
  return (
    <Fold title={text('portalQuality.start.more')} open={pace.stopEarly || AMOUNTS.some((name) => url.get(name))}>
      {AMOUNTS.map((name) => (
        <NumberField
          key={name}
          label={text(`portalQuality.start.${name}`)}
          description={text(`portalQuality.start.${name}-hint`)}
          value={url.get(name) ?? ''}
          mistake={
            Boolean(url.get(name)) && !pace[name] && text('portalQuality.start.whole-number', { max: limits[name] })
          }
          onChange={(typed) => url.set({ [name]: typed }, { replace: true })}
        />
      ))}
      <Checkbox
        label={text('portalQuality.start.stop-early')}
        description={text('portalQuality.start.stop-early-hint')}
        checked={pace.stopEarly}
        onChange={({ target }) => url.set({ stopEarly: target.checked || undefined }, { replace: true })}
      />
    </Fold>
  );
}
