import type { ReactNode } from 'react';
import type { AlarmView, Page } from '#contracts';
import { type Pages, usePages } from '../../shared/api/hooks.ts';
import { useTitles } from '../../shared/api/listings.ts';
import { usePageLink } from '../../shared/pages.ts';
import { useText } from '../../shared/text.ts';
import { Alarm } from '../../shared/ui/alarm.tsx';
import { Section } from '../../shared/ui/page.tsx';
import { Paged } from '../../shared/ui/paged.tsx';
import { TextLink } from '../../shared/ui/text-link.tsx';

/** Of all services, so that none is missed because its service is on a later page. */
export function useAttention(): Pages<Page<AlarmView>> {
  return usePages('/alarms', { needsAttention: true, limit: 10 });
}

export function Attention({ query }: { query: Pages<Page<AlarmView>> }): ReactNode {
  const text = useText();
  const link = usePageLink();
  const titleOf = useTitles('service');
  if (!query.error && !query.data?.items.length) return null;
  return (
    <Section title={text('portal.attention.title')}>
      <Paged query={query} empty={null}>
        {(alarms) =>
          alarms.map((alarm) => (
            <Alarm key={alarm.id} alarm={alarm}>
              <TextLink to={link('watch', { service: alarm.service })}>
                {text('portal.attention.open', { service: titleOf(alarm.service) })}
              </TextLink>
            </Alarm>
          ))
        }
      </Paged>
    </Section>
  );
}
