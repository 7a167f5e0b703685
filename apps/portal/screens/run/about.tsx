import type { ReactNode } from 'react';
import type { RunSummary } from '#contracts';
import { formatAmount, formatDuration, formatNumber, inWords } from '#i18n';
import { usePageLink } from '../../shared/pages.ts';
import { UsageTable } from '../../shared/spending/usage-table.tsx';
import { useLanguage, useText } from '../../shared/text.ts';
import { Facts } from '../../shared/ui/facts.tsx';
import { Fold } from '../../shared/ui/fold.tsx';
import { Section } from '../../shared/ui/page.tsx';
import { Simulated } from '../../shared/ui/simulated.tsx';
import { TextLink } from '../../shared/ui/text-link.tsx';
import { Time } from '../../shared/ui/time.tsx';
import { ExpireRun } from '../retention/expire-run.tsx';

interface Props {
  run: RunSummary;
}

export function About({ run }: Props): ReactNode {
  const text = useText();
  const language = useLanguage();
  return (
    <div className="stack loose">
      <div className="columns">
        <Judges run={run} />
        <Times run={run} />
      </div>
      {run.usage && (
        <Section title={text('portalRuns.cost.title')} lead={run.derived && text('portalRuns.cost.inherited')}>
          <UsageTable usage={run.usage} />
          {run.maxCost && <p>{text('portalSpending.cap.of-run', { cap: formatAmount(language, run.maxCost) })}</p>}
        </Section>
      )}
      <Provenance run={run} />
      <ExpireRun run={run} />
    </div>
  );
}

function Judges({ run: { id, judges, judged, judgesPassedOver } }: Props): ReactNode {
  const link = usePageLink();
  const text = useText();
  const lead = judges.length > 0 ? 'portalRuns.judges.lead' : judged ? 'portalRuns.judges.none' : 'judging.turned-off';
  return (
    <Section panel title={text('portalRuns.judges.title')} lead={text(lead)}>
      {judges.map(({ model, promptVersion, simulated, unscoredCases: count }) => (
        <div key={`${model} ${promptVersion}`}>
          <p className="row">
            <b>{model}</b>
            {simulated && <Simulated />}
          </p>
          {simulated && <p>{text('portalRuns.judges.simulated')}</p>}
          {count !== null && (
            <p>{count > 0 ? text('portalRuns.judges.unscored', { count }) : text('portalRuns.judges.scored-all')}</p>
          )}
        </div>
      ))}
      {judgesPassedOver.map(({ model, reason }) => (
        <p key={model} className="subtle small">
          {text('portalRuns.judges.passed-over', { reason: reason.message })}
        </p>
      ))}
      <p>
        <TextLink to={link('provenance', { run: id })}>{text('portalProvenance.run.title')}</TextLink>
      </p>
    </Section>
  );
}

function Times({ run: { timings, startedAt, endedAt } }: Props): ReactNode {
  const text = useText();
  const language = useLanguage();
  const lasted = (phase: keyof typeof timings): [string, ReactNode] => {
    const milliseconds = timings[phase];
    return [text(`portalRuns.time.${phase}`), milliseconds === null ? null : formatDuration(language, milliseconds)];
  };
  return (
    <Section panel title={text('portalRuns.time.title')}>
      <Facts
        facts={[
          [text('portal.label.started'), startedAt && <Time at={startedAt} />],
          [text('portal.label.ended'), endedAt && <Time at={endedAt} />],
          ...(['queueMs', 'runMs', 'answerMs', 'scoringMs'] as const).map(lasted),
        ]}
      />
      <p className="subtle small">{text('portalRuns.time.summed')}</p>
    </Section>
  );
}

function Provenance({ run }: Props): ReactNode {
  const text = useText();
  const language = useLanguage();
  const link = usePageLink();
  const { service, testSet, provenance } = run;
  const judges = run.judges.map(({ model, servedModels, families, promptVersion }): [string, string] => [
    text('portalRuns.origin.judge', { promptVersion }),
    `${servedModels.join(', ') || model} (${families.join(', ')})`,
  ]);
  return (
    <Section panel title={text('portalRuns.origin.title')}>
      <Facts
        facts={[
          [
            text('portal.label.service'),
            <TextLink key={service} to={link('quality', { service })}>
              {service}
            </TextLink>,
          ],
          [
            text('portal.label.test-set'),
            <TextLink key={testSet} to={link('testSet', { testSet, version: provenance.testSetVersion })}>
              {text('portalRuns.origin.test-set-version', { testSet, version: provenance.testSetVersion })}
            </TextLink>,
          ],
          [text('portalRuns.origin.models'), provenance.servedModels.join(', ')],
          [text('portal.label.environment'), inWords(language, 'environment', run.environment)],
          [text('portalRuns.origin.started-by'), run.startedBy],
        ]}
      />
      <Fold title={text('portal.label.technical')}>
        <Facts
          facts={[
            [text('portalRuns.origin.repetitions'), formatNumber(language, run.repetitions)],
            [
              text('portalRuns.origin.concurrency'),
              run.concurrency === null ? text('portalRuns.origin.automatic') : formatNumber(language, run.concurrency),
            ],
            [text('portalRuns.origin.application'), provenance.applicationVersion],
            [text('portalRuns.origin.data'), provenance.dataVersion],
            [text('portalRuns.origin.etterprov'), provenance.etterprovVersion],
            ...judges,
            [text('portalRuns.origin.spec-hash'), run.specHash],
            [text('portalRuns.origin.id'), run.id],
          ]}
        />
      </Fold>
    </Section>
  );
}
