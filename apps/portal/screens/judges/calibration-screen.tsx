import type { ReactNode } from 'react';
import type { JudgeStanding } from '#contracts';
import { identityWords } from '#rules';
import { usePages, useRead } from '../../shared/api/hooks.ts';
import { usePageLink, usePathParam } from '../../shared/pages.ts';
import { TopicField } from '../../shared/review/topic-field.tsx';
import { useUrlState } from '../../shared/state/url-state.ts';
import { useText } from '../../shared/text.ts';
import { Action } from '../../shared/ui/action.tsx';
import { CalibrationSummary } from '../../shared/ui/calibration.tsx';
import { Fold } from '../../shared/ui/fold.tsx';
import { IntervalHelp } from '../../shared/ui/interval.tsx';
import { Loaded } from '../../shared/ui/loaded.tsx';
import { Page, Section } from '../../shared/ui/page.tsx';
import { Simulated } from '../../shared/ui/simulated.tsx';
import { LabelledList } from '../review/labelled/list.tsx';
import { Figures } from './figures.tsx';
import { ScoreLabelled } from './score-labelled.tsx';

export default function Calibration(): ReactNode {
  const text = useText();
  const link = usePageLink();
  const id = usePathParam('judge');
  const query = useRead('/judges/:judge/calibration', { judge: id });
  const judge = query.data;
  const rubric = useUrlState().get('rubric');
  return (
    <Page
      title={judge ? text('portalReview.calibration.title', { model: judge.model }) : text('portalReview.judge')}
      lead={judge && <CalibrationSummary calibration={calibrationOn(judge, rubric)} />}
      parent={{ to: link('judges'), label: text('portal.nav.judges') }}
      action={
        <Action variant="secondary" to={link('judge', { judge: id })}>
          {text('portalReview.calibration.reliance')}
        </Action>
      }
    >
      <Loaded query={query}>{(data) => <CalibrationDetails judge={data} rubric={rubric} />}</Loaded>
    </Page>
  );
}

function calibrationOn(judge: JudgeStanding, name?: string): JudgeStanding['calibration'] {
  return (judge.rubrics?.find(({ rubric }) => rubric === name) ?? judge).calibration;
}

function CalibrationDetails({ judge, rubric }: { judge: JudgeStanding; rubric?: string }): ReactNode {
  const text = useText();
  const { id, model, modelLabelled } = judge;
  const calibration = calibrationOn(judge, rubric);
  const disagreements = usePages('/judges/:judge/disagreements', { judge: id, rubric, limit: 25 });
  return (
    <>
      <TopicField rubrics={judge.rubrics} />
      <Section
        panel
        title={text('review.table.title')}
        lead={text('portalReview.calibration.rule')}
        action={judge.simulated && <Simulated />}
      >
        {calibration.labels > 0 ? (
          <Figures figures={calibration} madeBy="people" />
        ) : (
          <p className="prose">{text('portalReview.calibration.how')}</p>
        )}
        {judge.current && !rubric && <ScoreLabelled model={model} waiting={judge.unscoredLabels} />}
        {calibration.labels > 0 && <IntervalHelp />}
      </Section>
      {calibration.labels > 0 && (
        <Section title={text('portalReview.disagreements')}>
          <LabelledList list={disagreements} />
        </Section>
      )}
      {modelLabelled && !rubric && (
        <Fold title={text('portalReview.calibration.model-labelled')}>
          <p className="prose subtle">{text('portalReview.import.model.hint')}</p>
          <Figures figures={modelLabelled} madeBy="model" />
        </Fold>
      )}
      <p className="subtle small">
        {text(...identityWords(judge))} · <code>{id}</code>
      </p>
    </>
  );
}
