import { PadlockLockedIcon } from '@navikt/aksel-icons';
import type { ReactNode } from 'react';
import type { Case } from '#contracts';
import { excerpt, expectationsOf } from '#rules';
import { useText } from '../../../shared/text.ts';
import { Badge } from '../../../shared/ui/badges.tsx';
import { type Column, DataTable } from '../../../shared/ui/data-table.tsx';
import { TextLink } from '../../../shared/ui/text-link.tsx';
import { expectationFacts, languageName, openingOf } from './facts.ts';
import { WrittenByModel } from './origin.tsx';

const EXPECTATIONS_SHOWN = 3;

interface Props {
  label: string;
  cases: Case[];
  linkTo?: (id: string) => string;
}

export function CaseTable({ label, cases, linkTo }: Props): ReactNode {
  const text = useText();
  const columns: Column<Case>[] = [
    {
      title: text('portalTestSets.case.input'),
      cell: (testCase) => (
        <>
          {linkTo ? <TextLink to={linkTo(testCase.id)}>{openingOf(testCase)}</TextLink> : openingOf(testCase)}
          {testCase.variant && (
            <p className="subtle small">{text('variants.is-variant', { variant: testCase.variant })}</p>
          )}
          {testCase.steps.length > 1 && (
            <p className="subtle small">{text('portalTestSets.case.conversation', { steps: testCase.steps.length })}</p>
          )}
        </>
      ),
    },
    { title: text('portalTestSets.case.expected'), cell: (testCase) => <Expectations {...testCase} /> },
  ];
  const about: Column<Case> = { title: text('portalTestSets.case.about'), cell: (testCase) => <About {...testCase} /> };
  const hasAbout = cases.some(
    ({ tags, language, split, origin }) => tags.length > 0 || origin?.model || language || split === 'holdout',
  );
  return (
    <div className="sets-cases">
      <DataTable label={label} columns={hasAbout ? [...columns, about] : columns} rows={cases} keyOf={({ id }) => id} />
    </div>
  );
}

function Expectations(testCase: Case): ReactNode {
  const text = useText();
  const facts = expectationsOf(testCase).flatMap((each) => expectationFacts(text, each));
  const count = facts.length - EXPECTATIONS_SHOWN;
  return (
    <ul className="plain-list small">
      {facts.slice(0, EXPECTATIONS_SHOWN).map(({ label, values }, index) => (
        <li key={index}>
          <span className="subtle">{label}:</span> {excerpt(values.join(' · '))}
        </li>
      ))}
      {count > 0 && <li className="subtle">{text('portalTestSets.case.more', { count })}</li>}
    </ul>
  );
}

function About({ tags, language, split, origin }: Case): ReactNode {
  const text = useText();
  return (
    <div className="small">
      <p>{tags.join(', ')}</p>
      {language && <p className="subtle">{languageName(text, language)}</p>}
      {split === 'holdout' && (
        <Badge color="neutral" Icon={PadlockLockedIcon}>
          {text('portalTestSets.split.holdout')}
        </Badge>
      )}
      <WrittenByModel origin={origin} />
    </div>
  );
}
