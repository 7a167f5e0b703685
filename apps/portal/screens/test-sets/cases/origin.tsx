import { RobotIcon } from '@navikt/aksel-icons';
import type { ReactNode } from 'react';
import type { Origin } from '#contracts';
import { describeOrigin } from '#rules';
import { type Text, useText } from '../../../shared/text.ts';
import { Badge } from '../../../shared/ui/badges.tsx';
import type { Fact } from './facts.ts';

export function originFacts(text: Text, origin?: Origin): Fact[] {
  if (!origin) return [];
  const { name, version = 0, quote } = origin.document ?? {};
  const facts = [
    ['label', describeOrigin(text, origin)],
    ['source', name && text('proposals.origin.source-value', { name, version })],
    ['quote', quote],
  ] as const;
  return facts.flatMap(([key, value]) => (value ? { label: text(`proposals.origin.${key}`), values: [value] } : []));
}

export function WrittenByModel({ origin }: { origin?: Origin }): ReactNode {
  const text = useText();
  if (!origin?.model) return null;
  return (
    <Badge color="neutral" Icon={RobotIcon}>
      {text(origin.simulated ? 'proposals.origin.simulated-badge' : 'proposals.origin.badge')}
    </Badge>
  );
}
