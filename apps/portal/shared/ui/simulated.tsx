import { TestFlaskIcon } from '@navikt/aksel-icons';
import type { ReactNode } from 'react';
import { type Text, useText } from '../text.ts';
import { Badge } from './badges.tsx';

export function Simulated({ what = 'judge' }: { what?: 'judge' | 'model' | 'results' }): ReactNode {
  return (
    <Badge color="neutral" Icon={TestFlaskIcon}>
      {useText()(`portal.simulated.${what}`)}
    </Badge>
  );
}

export function SimulatedJudges({ judges }: { judges: { simulated?: boolean }[] }): ReactNode {
  return judges.some(({ simulated }) => simulated) && <Simulated />;
}

/** For a choice, which has no room for a badge. */
export function modelLabel(text: Text, name: string, simulated: boolean): string {
  return simulated ? text('portal.spec.simulated-model', { name }) : name;
}
