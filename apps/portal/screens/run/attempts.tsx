import { Button, Checkbox } from '@digdir/designsystemet-react';
import type { ReactNode } from 'react';
import { type AttemptView, isFinal, Outcome, type RunView, Split } from '#contracts';
import { excerpt } from '#rules';
import { usePages } from '../../shared/api/hooks.ts';
import { useUrlState } from '../../shared/state/url-state.ts';
import { useLanguage, useText } from '../../shared/text.ts';
import { OutcomeBadge } from '../../shared/ui/badges.tsx';
import { ChoiceField } from '../../shared/ui/choice-field.tsx';
import { DataTable } from '../../shared/ui/data-table.tsx';
import { Empty } from '../../shared/ui/loaded.tsx';
import { doneOf } from '../../shared/ui/outcome-bar.tsx';
import { Paged } from '../../shared/ui/paged.tsx';
import { Case } from './case/case.tsx';
import { CaseDrawer, CaseLink, PAGE_SIZE } from './case/drawer.tsx';
import { findingsOf } from './case/findings.ts';
import { CountFilter } from './count-filter.tsx';
import { GROUPINGS, groupName, groupsOf } from './groups.ts';

const OUTCOMES = ['failed', 'errored', 'unscored', 'cancelled', 'passed'] as const satisfies Outcome[];

export const NO_FILTER = { outcome: 'all', tag: undefined, language: undefined, split: undefined, panel: undefined };

type Shown = Outcome | 'all';

export function Attempts({ run }: { run: RunView }): ReactNode {
  const text = useText();
  const url = useUrlState();
  const opensOnFailures = isFinal(run.state) && run.counts.failed > 0;
  const shown = url.oneOf<Shown>('outcome', [...OUTCOMES, 'all']) ?? (opensOnFailures ? 'failed' : 'all');
  const group = {
    tag: url.get('tag'),
    language: url.get('language'),
    split: url.oneOf('split', Split.options),
    panel: url.oneOf('panel', ['disputed']),
  };
  const isGrouped = Object.values(group).some(Boolean);
  const outcome = shown === 'all' ? undefined : shown;
  const attempts = usePages('/eval-runs/:run/attempts', { run: run.id, limit: PAGE_SIZE, outcome, ...group });

  const empty =
    outcome || isGrouped ? (
      <Empty
        title={text('portalRuns.filter.no-match')}
        action={
          <Button variant="tertiary" onClick={() => url.set(NO_FILTER)}>
            {text('portalRuns.filter.clear')}
          </Button>
        }
      >
        {text('portalRuns.filter.try-another')}
      </Empty>
    ) : (
      <Empty title={text('portalRuns.attempts.none')}>{text('portalRuns.attempts.coming')}</Empty>
    );
  return (
    <>
      <Filters run={run} shown={shown} hasCounts={!isGrouped} />
      {outcome && outcome !== 'passed' && <p className="subtle">{text(`portalRuns.meaning.${outcome}`)}</p>}
      <Paged query={attempts} empty={empty}>
        {(items) => <AttemptTable run={run} attempts={items} shown={shown} />}
      </Paged>
      <CaseDrawer list={attempts}>{(id) => <Case run={run.id} id={id} outcome={outcome} />}</CaseDrawer>
    </>
  );
}

/** The counts are of the whole run, so they are left out within a group. */
function Filters({ run, shown, hasCounts }: { run: RunView; shown: Shown; hasCounts: boolean }): ReactNode {
  const text = useText();
  const url = useUrlState();
  const choices = [
    { value: 'all', label: text('portal.label.all'), count: doneOf(run.counts) },
    ...OUTCOMES.filter((outcome) => run.counts[outcome] > 0 || outcome === shown).map((outcome) => ({
      value: outcome,
      label: text(`runs.outcome.${outcome}`),
      count: run.counts[outcome],
    })),
  ];
  return (
    <div className="row spread run-filters" data-size="sm">
      <CountFilter
        choices={hasCounts ? choices : choices.map(({ value, label }) => ({ value, label }))}
        value={shown}
        onChange={(outcome) => url.set({ outcome })}
      />
      <div className="row">
        {run.panel && (
          <Checkbox
            label={text('portalProvenance.panel.only-disputed')}
            checked={url.get('panel') === 'disputed'}
            onChange={({ target }) => url.set({ panel: target.checked ? 'disputed' : undefined })}
          />
        )}
        {GROUPINGS.map((by) => {
          const groups = groupsOf(run, by).map((group) => [group.value, groupName(text, group)] as const);
          const value = url.get(by) ?? '';
          return (
            (groups.length > 0 || value) && (
              <ChoiceField
                key={by}
                label={text(`portalRuns.group.${by}.name`)}
                choices={[['', text('portal.label.all')], ...groups]}
                value={value}
                onChange={(chosen) => url.set({ [by]: chosen })}
              />
            )
          );
        })}
      </div>
    </div>
  );
}

function AttemptTable({ run, attempts, shown }: { run: RunView; attempts: AttemptView[]; shown: Shown }): ReactNode {
  const text = useText();
  const isRepeated = run.repetitions > 1;
  return (
    <div className="run-cases">
      <DataTable
        label={text('portalRuns.run.view.answers')}
        rows={attempts}
        keyOf={(attempt) => `${attempt.repetition} ${attempt.case}`}
        columns={[
          {
            title: text('portalRuns.case.name'),
            // The link names the filter, so that the list stays the same when the run ends.
            cell: ({ case: id, input, erased, repetition }) => (
              <CaseLink
                id={id}
                input={input}
                erased={erased === 'case'}
                repetition={isRepeated ? repetition : undefined}
                keep={{ outcome: shown }}
              />
            ),
          },
          { title: text('portal.label.result'), cell: ({ outcome }) => <OutcomeBadge outcome={outcome} /> },
          { title: text('portalRuns.attempts.gist'), cell: (attempt) => <Gist attempt={attempt} /> },
        ]}
      />
    </div>
  );
}

function Gist({ attempt }: { attempt: AttemptView }): ReactNode {
  const text = useText();
  const [worst] = findingsOf(useLanguage(), attempt.scores);
  const reason = attempt.error?.message ?? (attempt.outcome === 'passed' ? undefined : worst?.explanation);
  return (
    <div className="small">
      {attempt.erased && <p className="subtle">{text('portalAudit.erase.answer')}</p>}
      {reason && <p className="run-excerpt">{excerpt(reason)}</p>}
      {attempt.output && <q className="run-excerpt subtle">{excerpt(attempt.output)}</q>}
    </div>
  );
}
