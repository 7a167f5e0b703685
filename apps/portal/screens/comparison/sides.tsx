import { Button } from '@digdir/designsystemet-react';
import type { ReactNode } from 'react';
import type { RunSummary } from '#contracts';
import { formatTime } from '#i18n';
import { usePages, useRead } from '../../shared/api/hooks.ts';
import { usePageLink } from '../../shared/pages.ts';
import { useUrlState } from '../../shared/state/url-state.ts';
import { useLanguage, useText } from '../../shared/text.ts';
import { Action } from '../../shared/ui/action.tsx';
import { ChoiceField } from '../../shared/ui/choice-field.tsx';
import { Empty, Loaded } from '../../shared/ui/loaded.tsx';
import { OutcomeBar } from '../../shared/ui/outcome-bar.tsx';
import { SimulatedJudges } from '../../shared/ui/simulated.tsx';
import { TextLink } from '../../shared/ui/text-link.tsx';

export function Sides({ candidate, baseline = '' }: { candidate: RunSummary; baseline?: string }): ReactNode {
  const text = useText();
  const link = usePageLink();
  const url = useUrlState();
  const { service, testSet } = candidate;
  const nameOf = useRunName(service);
  const runs = usePages('/eval-runs', { service, testSet, state: 'completed' });
  const chosen = useRead('/eval-runs/:run', { run: baseline }, { enabled: baseline !== '' }).data;
  return (
    <Loaded query={runs}>
      {({ items }) => {
        const others = items.filter(({ id }) => id !== candidate.id);
        if (chosen && !others.some(({ id }) => id === chosen.id)) others.push(chosen);
        if (others.length === 0) {
          const start = (
            <Action needs="run" to={link('start', { service })}>
              {text('portal.services.start')}
            </Action>
          );
          return (
            <Empty title={text('portalRuns.comparison.only-run')} action={start}>
              {text('portalRuns.comparison.run-again', { testSet })}
            </Empty>
          );
        }
        const choices = others.map((run) => [run.id, nameOf(run)] as const);
        return (
          <div className="panel columns run-columns">
            <div className="stack tight">
              <ChoiceField
                label={text('portalRuns.comparison.baseline')}
                choices={baseline ? choices : [['', text('portal.spec.not-chosen')], ...choices]}
                value={baseline}
                onChange={(id) => url.set({ baseline: id })}
              />
              {runs.hasNextPage && (
                <Button variant="tertiary" data-size="sm" onClick={() => void runs.fetchNextPage()}>
                  {text('portalRuns.comparison.older')}
                </Button>
              )}
              {chosen && <Result run={chosen} />}
            </div>
            <div className="stack tight">
              <p className="ds-label">{text('portalRuns.comparison.candidate')}</p>
              <p className="comparison-name">{nameOf(candidate)}</p>
              <Result run={candidate} />
            </div>
          </div>
        );
      }}
    </Loaded>
  );
}

function useRunName(service: string): (run: RunSummary) => string {
  const text = useText();
  const language = useLanguage();
  const versions = useRead('/services/:service/versions', { service, limit: 1000, withdrawn: 'include' }).data?.items;
  return ({ specHash, createdAt, counts }) => {
    const published = versions?.find((version) => version.specHash === specHash);
    const spec = published
      ? text('portalRuns.comparison.version', { version: published.version })
      : versions && text('portalRuns.comparison.draft');
    const name = spec && published?.withdrawal ? text('statements.withdrawn', { name: spec }) : spec;
    return [name, formatTime(language, createdAt), text('portal.passed-of', counts)].filter(Boolean).join(' · ');
  };
}

function Result({ run }: { run: RunSummary }): ReactNode {
  const link = usePageLink();
  return (
    <>
      <OutcomeBar quiet counts={run.counts} label={run.testSet} />
      <p className="row small">
        <TextLink to={link('run', { run: run.id })}>
          {useText()('portalRuns.comparison.of', { testSet: run.testSet, service: run.service })}
        </TextLink>
        <SimulatedJudges judges={run.judges} />
      </p>
    </>
  );
}
