import { Alert, Heading } from '@digdir/designsystemet-react';
import type { ReactNode } from 'react';
import { usePages } from '../../shared/api/hooks.ts';
import { usePageLink } from '../../shared/pages.ts';
import { useUrlState } from '../../shared/state/url-state.ts';
import { useText } from '../../shared/text.ts';
import { Empty } from '../../shared/ui/loaded.tsx';
import { Section } from '../../shared/ui/page.tsx';
import { Paged } from '../../shared/ui/paged.tsx';
import { TextLink } from '../../shared/ui/text-link.tsx';
import { type Standing, versionName } from './standing.ts';
import { Publication } from './version/publication.tsx';

export function VersionsTab({ service, published }: Standing): ReactNode {
  const text = useText();
  const link = usePageLink();
  const url = useUrlState();
  const query = usePages('/services/:service/versions', { service, limit: 20, withdrawn: 'include' });
  const empty = (
    <Empty level={3} title={text('portalQuality.draft.first')}>
      {text('portalQuality.versions.none-text')}
    </Empty>
  );
  return (
    <>
      <Section title={text('portalQuality.versions.title')} lead={text('portal.new-service.no-deploy.text')}>
        {published?.version === Number(url.get('published')) && (
          <Alert data-color="success" tabIndex={-1} className="quality-status" ref={focus}>
            {text('portalQuality.publish.done', { version: published.version })}
          </Alert>
        )}
        <Paged query={query} empty={empty}>
          {(versions) => (
            <ul className="plain-list panel quality-rows">
              {versions.map((each) => (
                <li key={each.version} className="stack tight">
                  <Heading level={3} data-size="2xs">
                    <TextLink to={link('version', { service, version: each.version })}>
                      {versionName(text, each.version, each.withdrawal !== null)}
                    </TextLink>
                  </Heading>
                  {each.version === published?.version && <p>{text('statements.in-use', { version: each.version })}</p>}
                  <Publication {...each} />
                </li>
              ))}
            </ul>
          )}
        </Paged>
      </Section>
    </>
  );
}

function focus(element: HTMLElement | null): void {
  element?.focus();
}
