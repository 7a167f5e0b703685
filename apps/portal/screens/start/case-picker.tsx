import { Button, Checkbox, Textfield } from '@digdir/designsystemet-react';
import { type ReactNode, useState } from 'react';
import type { Case } from '#contracts';
import { usePages, useRead } from '../../shared/api/hooks.ts';
import { useMay } from '../../shared/session.ts';
import { useUrlState } from '../../shared/state/url-state.ts';
import { useText } from '../../shared/text.ts';
import { Drawer } from '../../shared/ui/drawer.tsx';
import { Form } from '../../shared/ui/form.tsx';
import { Paged } from '../../shared/ui/paged.tsx';
import { ProblemAlert } from '../../shared/ui/problem.tsx';
import { openingOf } from '../test-sets/cases/facts.ts';
import { GroupBox } from './group-box.tsx';
import { type Choice, countOf, type SetChoice } from './selection.ts';
import { describeChoice } from './test-set-choices.tsx';

const CASES = '/test-sets/:testSet/versions/:version/cases';

/** Leaving a case out means naming all the others, in the address and in the request. */
const MOST_TO_NAME = 200;

export function CasePicker({ set, onChange }: { set: SetChoice; onChange: (choice: Choice) => void }): ReactNode {
  const text = useText();
  const url = useUrlState();
  const { testSet, version, choice } = set;
  const hidden = useMay()('view-holdout') ? 0 : set.holdoutCases;
  const canNameAll = set.cases - hidden <= MOST_TO_NAME;
  const all = useRead(CASES, { testSet, version, limit: MOST_TO_NAME }, { enabled: canNameAll });
  const found = usePages(CASES, { testSet, version, limit: 25, search: url.get('find') });
  const ids = choice === 'whole' ? all.data?.items.map(({ id }) => id) : choice;
  const close = (): void => url.set({ choose: undefined, find: undefined });

  return (
    <Drawer title={text('portalQuality.start.choose-in', { testSet })} onClose={close}>
      <GroupBox
        label={text('portalQuality.start.whole')}
        description={describeChoice(text, set)}
        chosen={countOf(set)}
        of={set.cases}
        onChange={(isTicked) => onChange(isTicked ? 'whole' : [])}
      />
      <div className="stack tight subtle small">
        <p>{text('portalQuality.start.no-evidence')}</p>
        {hidden > 0 && <p>{text('portalQuality.start.hidden', { count: hidden })}</p>}
        {!canNameAll && <p>{text('portalQuality.start.clear-first')}</p>}
      </div>
      <Search />
      <ProblemAlert error={all.error} onRetry={() => void all.refetch()} />
      <Paged query={found} empty={<p>{text('portalQuality.start.no-match')}</p>}>
        {(cases) => <CaseBoxes cases={cases} ids={ids} onChange={onChange} />}
      </Paged>
      <div className="row start-done">
        <Button onClick={close}>{text('portalQuality.start.done')}</Button>
        <output className="subtle figures">{countOf(set) > 0 && describeChoice(text, set)}</output>
      </div>
    </Drawer>
  );
}

/** On submit, and not for each key: a search reads every case of the set. */
function Search(): ReactNode {
  const text = useText();
  const url = useUrlState();
  const [typed, setTyped] = useState(url.get('find') ?? '');
  return (
    <Form onSubmit={() => url.set({ find: typed.trim() }, { replace: true })}>
      <div className="start-inline">
        <Textfield
          type="search"
          maxLength={200}
          label={text('portalQuality.start.search')}
          value={typed}
          onChange={({ target }) => setTyped(target.value)}
        />
        <Button type="submit" variant="secondary">
          {text('portalQuality.start.find')}
        </Button>
      </div>
    </Form>
  );
}

interface BoxesProps {
  cases: Case[];
  /** Those that are chosen. Nothing where all are, and they cannot be named. */
  ids?: string[];
  onChange: (ids: string[]) => void;
}

function CaseBoxes({ cases, ids, onChange }: BoxesProps): ReactNode {
  const text = useText();
  const chosen = new Set(ids);
  const isChosen = ({ id }: Case): boolean => !ids || chosen.has(id);
  const tick = (some: Case[], isTicked: boolean): void => {
    const named = new Set(some.map(({ id }) => id));
    if (ids) onChange([...ids.filter((id) => !named.has(id)), ...(isTicked ? named : [])]);
  };
  return (
    <>
      <GroupBox
        label={text('portalQuality.start.shown')}
        readOnly={!ids}
        chosen={cases.filter(isChosen).length}
        of={cases.length}
        onChange={(isTicked) => tick(cases, isTicked)}
      />
      <ul className="plain-list start-list">
        {cases.map((each) => (
          <li key={each.id}>
            <Checkbox
              label={openingOf(each)}
              description={each.id}
              readOnly={!ids}
              checked={isChosen(each)}
              onChange={({ target }) => tick([each], target.checked)}
            />
          </li>
        ))}
      </ul>
    </>
  );
}
