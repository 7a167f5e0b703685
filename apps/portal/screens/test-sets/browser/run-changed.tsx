import type { ReactNode } from 'react';
import { useRead } from '../../../shared/api/hooks.ts';
import { useTitles } from '../../../shared/api/listings.ts';
import { usePageLink } from '../../../shared/pages.ts';
import { useText } from '../../../shared/text.ts';
import { TextLink } from '../../../shared/ui/text-link.tsx';

/** After an edit: a way to the cheap run, for each service that has answers to carry over. */
export function RunChanged({ testSet }: { testSet: string }): ReactNode {
  const text = useText();
  const link = usePageLink();
  const titleOf = useTitles('service');
  const { items = [] } = useRead('/eval-runs', { testSet, state: 'completed', mainOnly: true, limit: 20 }).data ?? {};
  const services = new Set(items.flatMap(({ service, wholeTestSet }) => (wholeTestSet ? service : [])));
  return [...services].map((service) => (
    <p key={service}>
      <TextLink to={link('start', { service, set: testSet, onlyChanged: true })}>
        {text('reuse.offer-for', { service: titleOf(service) })}
      </TextLink>
    </p>
  ));
}
