import type { ReactNode } from 'react';
import { type EvaluationView, isFinal } from '#contracts';
import { formatTime } from '#i18n';
import { usePages } from '../../shared/api/hooks.ts';
import { useTitledChoice } from '../../shared/api/listings.ts';
import { Title } from '../../shared/listing/title.tsx';
import { usePageLink } from '../../shared/pages.ts';
import { useUrlState } from '../../shared/state/url-state.ts';
import { useLanguage, useText } from '../../shared/text.ts';
import { Action } from '../../shared/ui/action.tsx';
import { RunStateBadge } from '../../shared/ui/badges.tsx';
import { ChoiceField } from '../../shared/ui/choice-field.tsx';
import { DataTable } from '../../shared/ui/data-table.tsx';
import { Empty } from '../../shared/ui/loaded.tsx';
import { Notices } from '../../shared/ui/notices.tsx';
import { OutcomeBar } from '../../shared/ui/outcome-bar.tsx';
import { Page } from '../../shared/ui/page.tsx';
import { Paged } from '../../shared/ui/paged.tsx';
import { PartOf } from '../../shared/ui/part-of.tsx';
import { SimulatedJudges } from '../../shared/ui/simulated.tsx';
import { TextLink } from '../../shared/ui/text-link.tsx';
import { ExpectedEnd, headline } from '../run/progress.tsx';
import { isInTrouble } from '../run/trouble.tsx';
import { Cancel } from './cancel.tsx';
import './evaluations.css';

export default function Evaluations(): ReactNode {
  const text = useText();
  const link = usePageLink();
  const url = useUrlState();
  const service = url.get('service');
  const evaluations = usePages('/evaluations', { service, limit: 20 });
  const services = usePages('/services', { limit: 1000 }).data?.items.map(({ name }) => name) ?? [];
  const choices = services.map(useTitledChoice('service'));
  const count = evaluations.data?.items.filter(({ state }) => !isFinal(state)).length;
  const toStart = service ?? (services.length === 1 ? services[0] : undefined);

  const empty = (
    <Empty
      title={text('portalRuns.evaluations.none')}
      action={!toStart && <Action to={link('services')}>{text('portal.not-found.action')}</Action>}
    >
      {text('portalRuns.evaluations.first')}
    </Empty>
  );
  return (
    <Page
      title={text('portal.nav.evaluations')}
      lead={count ? text('portalRuns.evaluations.under-way', { count }) : text('portalRuns.evaluations.lead')}
      action={
        toStart && (
          <Action needs="run" to={link('start', { service: toStart })}>
            {text('portal.services.start')}
          </Action>
        )
      }
    >
      <div className="stack">
        {(services.length > 1 || service) && (
          <div className="row" data-size="sm">
            <ChoiceField
              label={text('portal.label.service')}
              choices={[['', text('portal.label.all')], ...choices]}
              value={service ?? ''}
              onChange={(chosen) => url.set({ service: chosen })}
            />
          </div>
        )}
        <Paged query={evaluations} empty={empty}>
          {(items) => <EvaluationTable evaluations={items} readAt={evaluations.dataUpdatedAt} />}
        </Paged>
      </div>
    </Page>
  );
}

function EvaluationTable({ evaluations, readAt }: { evaluations: EvaluationView[]; readAt: number }): ReactNode {
  const text = useText();
  const language = useLanguage();
  const link = usePageLink();
  return (
    <div className="evaluations">
      <DataTable
        label={text('portal.nav.evaluations')}
        rows={evaluations}
        keyOf={({ id }) => id}
        columns={[
          {
            title: text('portalRuns.evaluation.title'),
            cell: ({ id, service, createdAt, startedBy }) => (
              <>
                <TextLink to={link('evaluation', { evaluation: id })}>
                  <Title service={service} />
                </TextLink>
                <p className="subtle small">{`${formatTime(language, createdAt)} · ${startedBy}`}</p>
              </>
            ),
          },
          {
            title: text('portal.label.test-set'),
            cell: ({ runs }) => (
              <ul className="plain-list">
                {runs.map(({ id, testSet, wholeTestSet, partOf, branch }) => (
                  <li key={id}>
                    <TextLink to={link('run', { run: id })}>
                      <Title testSet={testSet} />
                    </TextLink>{' '}
                    {!wholeTestSet && <span className="subtle small">{text('portalRuns.some-cases')}</span>}
                    <PartOf partOf={partOf} branch={branch} />
                  </li>
                ))}
              </ul>
            ),
          },
          {
            title: text('portal.label.state'),
            cell: (evaluation) => (
              <div className="stack tight">
                <RunStateBadge state={evaluation.state} counts={evaluation.counts} />
                <Cancel evaluation={evaluation} />
              </div>
            ),
          },
          {
            title: text('portal.label.result'),
            cell: ({ service, state, counts, runs }) => (
              <div className="stack tight">
                <p className="row spread">
                  {headline(text, { state, counts })}
                  <SimulatedJudges judges={runs.flatMap(({ judges }) => judges)} />
                </p>
                <OutcomeBar quiet counts={counts} label={service} />
                {runs.some(isInTrouble) ? (
                  <Notices notices={runs.find(isInTrouble)?.trouble ?? []} />
                ) : (
                  <ExpectedEnd state={state} counts={counts} readAt={readAt} />
                )}
              </div>
            ),
          },
        ]}
      />
    </div>
  );
}
