import { Button, Checkbox } from '@digdir/designsystemet-react';
import type { ReactNode } from 'react';
import { type AttemptView, type Counts, isFinal, Outcome, type RunView, Split } from '#contracts';
import { excerpt } from '#rules';
import { usePages, useRead } from '../../shared/api/hooks.ts';
import { useListings } from '../../shared/api/listings.ts';
import { useMay } from '../../shared/session.ts';
import { useUrlState } from '../../shared/state/url-state.ts';
import { useLanguage, useText } from '../../shared/text.ts';
import { OutcomeBadge } from '../../shared/ui/badges.tsx';
import { ChoiceField } from '../../shared/ui/choice-field.tsx';
import { DataTable } from '../../shared/ui/data-table.tsx';
import { Empty } from '../../shared/ui/loaded.tsx';
import { doneOf } from '../../shared/ui/outcome-bar.tsx';
import { Paged } from '../../shared/ui/paged.tsx';
import { SearchForm } from '../../shared/ui/search-form.tsx';
import { Case } from './case/case.tsx';
import { CaseDrawer, CaseLink, PAGE_SIZE } from './case/drawer.tsx';
import { findingsOf, headingOf } from './case/findings.ts';
import { className } from './classes.tsx';
import { CountFilter } from './count-filter.tsx';
import { NO_FILTER } from './filter.ts';
import { GROUPINGS, groupName, groupsOf } from './groups.ts';

/** Those without a verdict come first, since they make the rest an incomplete picture. */
const PROBLEMS = ['errored', 'unscored', 'failed'] as const;
const OUTCOMES = [...PROBLEMS, 'cancelled', 'passed'] as const satisfies Outcome[];

type Shown = Outcome | 'all';

export function Attempts({ run }: { run: RunView }): ReactNode {
  const text = useText();
  const url = useUrlState();
  const filter = {
    run: run.id,
    search: url.get('search')?.trim() || undefined,
    tag: url.get('tag'),
    language: url.get('language'),
    split: url.oneOf('split', Split.options),
    panel: url.oneOf('panel', ['disputed']),
    label: url.get('label'),
    answered: url.get('answered'),
  };
  const { search, tag, language, split, panel, label, answered } = filter;
  const isNarrowed = Boolean(search ?? tag ?? language ?? split ?? panel ?? label ?? answered);
  const opensOn = isFinal(run.state) && !search ? PROBLEMS.find((each) => run.counts[each] > 0) : undefined;
  const shown = url.oneOf<Shown>('outcome', [...OUTCOMES, 'all']) ?? opensOn ?? 'all';
  const outcome = shown === 'all' ? undefined : shown;
  const attempts = usePages('/eval-runs/:run/attempts', { ...filter, outcome, limit: PAGE_SIZE });
  // Counting an ended run also warms the server's search, so that the first search is quick.
  const counted = useRead('/eval-runs/:run/attempt-counts', filter, { enabled: isNarrowed || isFinal(run.state) });
  const opened = url.get('case');
  const neighbours = useRead(
    '/eval-runs/:run/neighbours',
    { ...filter, outcome, case: opened ?? '' },
    { enabled: opened !== undefined && attempts.data?.items.every((each) => each.case !== opened) === true },
  );

  const empty =
    outcome || isNarrowed ? (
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
      <Search run={run} search={search} />
      <Filters run={run} shown={shown} counts={isNarrowed ? counted.data : run.counts} />
      {label && answered && (
        <p className="row">
          {text('portalRuns.classes.cell', { label, answered: className(text, answered) })}
          <Button variant="tertiary" data-size="sm" onClick={() => url.set(NO_FILTER)}>
            {text('portalRuns.filter.clear')}
          </Button>
        </p>
      )}
      {outcome && outcome !== 'passed' && <p className="subtle">{text(`portalRuns.meaning.${outcome}`)}</p>}
      <Paged query={attempts} empty={empty}>
        {(items) => <AttemptTable run={run} attempts={items} shown={shown} />}
      </Paged>
      <CaseDrawer list={attempts} neighbours={neighbours.data ?? {}}>
        {(id) => <Case run={run.id} id={id} outcome={outcome} />}
      </CaseDrawer>
    </>
  );
}

/** A new search is among all outcomes, or the filter that the list opened on would hide most of its hits. */
function Search({ run, search }: { run: RunView; search?: string }): ReactNode {
  const text = useText();
  const url = useUrlState();
  const mayView = useMay()('view-holdout');
  const hadHoldout = run.metricGroups.some(({ by, value }) => by === 'split' && value === 'holdout');
  // A case that has been locked since the run is hidden in it too.
  const hasHoldout = Boolean(useListings('testSet', Infinity).data?.get(run.testSet)?.holdoutCases);
  const hasHidden = !mayView && (hadHoldout || hasHoldout);
  return (
    <search className="stack tight run-search" data-size="sm">
      <SearchForm
        label={text('portalRuns.filter.search')}
        value={search}
        onSearch={(words) => url.set({ search: words, outcome: 'all' })}
      />
      {search && hasHidden && <p className="subtle small">{text('portalRuns.filter.not-holdout')}</p>}
    </search>
  );
}

function Filters({ run, shown, counts }: { run: RunView; shown: Shown; counts?: Counts }): ReactNode {
  const text = useText();
  const url = useUrlState();
  const choices = [
    { value: 'all', label: text('portal.label.all'), count: counts && doneOf(counts) },
    ...OUTCOMES.filter((outcome) => run.counts[outcome] > 0 || outcome === shown).map((outcome) => ({
      value: outcome,
      label: text(`runs.outcome.${outcome}`),
      count: counts?.[outcome],
    })),
  ];
  return (
    <div className="row spread run-filters" data-size="sm">
      <CountFilter choices={choices} value={shown} onChange={(outcome) => url.set({ outcome })} />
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
  const language = useLanguage();
  const [worst] = attempt.error || attempt.outcome === 'passed' ? [] : findingsOf(language, attempt.scores);
  const reason = attempt.error?.message ?? worst?.explanation;
  // A judge's explanation alone does not say what was asked, nor that it was not met.
  const heading = worst && (worst.verdict || (worst.outcome === 'failed' && !reason)) && headingOf(language, worst);
  return (
    <div className="small">
      {attempt.erased && <p className="subtle">{text('portalAudit.erase.answer')}</p>}
      {heading && <p className="run-excerpt">{excerpt(heading)}</p>}
      {reason && <p className="run-excerpt">{excerpt(reason)}</p>}
      {attempt.output && <q className="run-excerpt subtle">{excerpt(attempt.output)}</q>}
    </div>
  );
}
