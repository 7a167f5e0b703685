import type { ReactNode } from 'react';
import type { VersionView } from '#contracts';
import { releaseOf } from '#rules';
import { useRead } from '../../../shared/api/hooks.ts';
import { useTitled } from '../../../shared/api/listings.ts';
import { usePageLink, usePathParam } from '../../../shared/pages.ts';
import { useMay } from '../../../shared/session.ts';
import { asObject, asText } from '../../../shared/spec-form/specs.ts';
import { useText } from '../../../shared/text.ts';
import { Action } from '../../../shared/ui/action.tsx';
import { DownloadLink } from '../../../shared/ui/download.tsx';
import { Loaded } from '../../../shared/ui/loaded.tsx';
import { Page, Section } from '../../../shared/ui/page.tsx';
import { TextLink } from '../../../shared/ui/text-link.tsx';
import { Decision, DecisionDetails } from '../decision/decision.tsx';
import { SpecFields } from '../spec-changes.tsx';
import { Publication } from './publication.tsx';
import { RunsBehind } from './runs-behind.tsx';
import { SignedFile } from './signed-file.tsx';
import { Withdraw } from './withdraw.tsx';
import '../quality.css';

/** Where an auditor starts: why a version was published, what that rests on, and the proof of it. */
export default function VersionScreen(): ReactNode {
  const text = useText();
  const titled = useTitled();
  const link = usePageLink();
  const names = { service: usePathParam('service'), version: usePathParam('version') };
  const query = useRead('/services/:service/versions/:version', names);
  return (
    <Page
      title={text('portalEvidence.title', titled(names))}
      parent={{
        to: `${link('quality', { service: names.service })}/versions`,
        label: text('portalQuality.versions.title'),
      }}
      lead={query.data && text(query.data.withdrawal ? 'statements.withdrawal.lead' : releaseOf(query.data))}
      action={
        query.data && (
          <DownloadLink route="/services/:service/versions/:version/evidence" values={{ ...names, format: 'html' }}>
            {text('portalEvidence.report')}
          </DownloadLink>
        )
      }
    >
      <Loaded query={query}>{(view) => <VersionRecord {...view} />}</Loaded>
    </Page>
  );
}

function VersionRecord(view: VersionView): ReactNode {
  const text = useText();
  const link = usePageLink();
  const may = useMay();
  const { service, version, specHash, spec, decision } = view;
  const outline = useRead('/services/:service/versions/:version/evidence/outline', { service, version });
  const { confirmedBy, note } = asObject(spec.riskConfirmation);
  return (
    <>
      <div className="stack tight">
        <Publication {...view} />
        {confirmedBy !== undefined && (
          <p className="subtle">{text('portalQuality.versions.confirmed', { actor: asText(confirmedBy) })}</p>
        )}
        {note !== undefined && <p className="verbatim prose">{asText(note)}</p>}
        {may('audit') && (
          <p>
            <TextLink to={link('audit', { service })}>{text('portalEvidence.log')}</TextLink>
          </p>
        )}
        {view.withdrawal ? (
          <div className="row">
            <DownloadLink
              variant="secondary"
              route="/services/:service/versions/:version/withdrawal"
              values={{ service, version }}
            >
              {text('statements.withdrawal.download')}
            </DownloadLink>
          </div>
        ) : (
          <Withdraw {...view} />
        )}
      </div>
      {decision && (
        <Section
          title={text('portalQuality.versions.decision')}
          lead={decision.verdict !== 'pass' && decision.reason.message}
        >
          <Decision decision={decision} />
        </Section>
      )}
      <Loaded query={outline}>
        {(signed) => (
          <>
            {signed.runs.length > 0 && <RunsBehind runs={signed.runs} />}
            <SignedFile service={service} version={version} outline={signed} />
          </>
        )}
      </Loaded>
      <Section title={text('portalQuality.versions.settings')}>
        <SpecFields spec={spec} />
        {decision && <DecisionDetails decision={decision} />}
        <Action variant="secondary" needs="run" to={link('start', { service, specHash })}>
          {text('portalQuality.versions.run')}
        </Action>
      </Section>
    </>
  );
}
