import { type ReactNode, useState } from 'react';
import type { Rubric, RubricTrial } from '#contracts';
import { formatTime } from '#i18n';
import { excerpt, saidIn } from '#rules';
import { useRead, useWrite } from '../../shared/api/hooks.ts';
import { useTitled } from '../../shared/api/listings.ts';
import { UsageTable } from '../../shared/spending/usage-table.tsx';
import { useLanguage, useText } from '../../shared/text.ts';
import { Action } from '../../shared/ui/action.tsx';
import { ChoiceField } from '../../shared/ui/choice-field.tsx';
import { Fold } from '../../shared/ui/fold.tsx';
import { Section } from '../../shared/ui/page.tsx';
import { ProblemAlert } from '../../shared/ui/problem.tsx';
import { Simulated } from '../../shared/ui/simulated.tsx';
import { FindingList } from '../run/case/finding-list.tsx';
import { findingsOf } from '../run/case/findings.ts';
import { Marked } from '../run/case/marked.tsx';

/** Applies the rubric as it is typed to the saved answers of a run. */
export function Trial({ rubric }: { rubric: Rubric }): ReactNode {
  const text = useText();
  const language = useLanguage();
  const titled = useTitled();
  const runs = useRead('/eval-runs', { state: 'completed', limit: 25 }).data?.items ?? [];
  const [chosen, setChosen] = useState<string>();
  const run = chosen ?? runs[0]?.id ?? '';
  const trial = useWrite('POST /eval-runs/:run/rubric-trials', { run });
  return (
    <Section panel title={text('portalRubrics.trial.title')} lead={text('portalRubrics.trial.lead')}>
      {run && (
        <ChoiceField
          label={text('portalRubrics.trial.run')}
          choices={runs.map(({ id, service, testSet, createdAt }) => [
            id,
            text('portalRubrics.trial.choice', {
              ...titled({ service, testSet }),
              time: formatTime(language, createdAt),
            }),
          ])}
          value={run}
          onChange={setChosen}
        />
      )}
      <Action
        needs="run"
        variant="secondary"
        unavailable={!run && text('portalRubrics.trial.no-run')}
        loading={trial.isPending}
        onClick={() => trial.mutate(rubric)}
      >
        {text('portalRubrics.trial.go')}
      </Action>
      <ProblemAlert error={trial.error} />
      {trial.data && <Results {...trial.data} />}
    </Section>
  );
}

function Results({ items, usage }: RubricTrial): ReactNode {
  const text = useText();
  const language = useLanguage();
  const passed = items.filter(({ score }) => score.passed).length;
  return (
    <>
      <output className="row">
        <b>{text('rubrics.tried', { passed, count: items.length })}</b>
        {items.some(({ score }) => score.judge?.simulated) && <Simulated />}
      </output>
      {items.map(({ case: id, input, output, score }) => {
        const findings = findingsOf(language, [score]).map((finding) => ({ ...finding, rubric: undefined }));
        return (
          <Section key={id} level={3} title={excerpt(saidIn({ input })) || id}>
            <Marked value={output} marks={findings} />
            <FindingList findings={findings} hasSteps={false} />
          </Section>
        );
      })}
      {usage && (
        <Fold title={text('portalRubrics.trial.usage')}>
          <UsageTable usage={{ judges: usage }} />
        </Fold>
      )}
    </>
  );
}
