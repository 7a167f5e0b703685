import { Textfield } from '@digdir/designsystemet-react';
import type { ReactNode } from 'react';
import { Split, type TestSetDetails, TestSetFormat } from '#contracts';
import { formatNumber } from '#i18n';
import { usePages } from '../../../shared/api/hooks.ts';
import { useMay } from '../../../shared/session.ts';
import { useSettled } from '../../../shared/state/use-settled.ts';
import { useLanguage, useText } from '../../../shared/text.ts';
import { Action } from '../../../shared/ui/action.tsx';
import { ChoiceField } from '../../../shared/ui/choice-field.tsx';
import { Download } from '../../../shared/ui/download.tsx';
import { Empty } from '../../../shared/ui/loaded.tsx';
import { Paged } from '../../../shared/ui/paged.tsx';
import { MakeVariantsLink } from '../../variants/make-variants.tsx';
import { CaseTable } from '../cases/case-table.tsx';
import { languageName } from '../cases/facts.ts';
import { NO_FILTER, useSetUrl } from '../set-url.ts';
import { DefaultsNote } from './defaults.tsx';
import { HoldoutNote } from './holdout.tsx';
import { ShownVersionField } from './version-field.tsx';

export function CasesTab({ details }: { details: TestSetDetails }): ReactNode {
  const text = useText();
  const url = useSetUrl();
  const { testSet, version } = details;
  const { tag, language } = url.values;
  const search = useSettled(url.values.search?.trim() ?? '');
  const split = Split.safeParse(url.values.split).data;
  const query = usePages('/test-sets/:testSet/versions/:version/cases', {
    testSet,
    version,
    search,
    tag,
    language,
    split,
  });
  const empty =
    search || tag || language || split ? (
      <Empty
        title={text('portalTestSets.cases.no-match')}
        action={
          <Action variant="secondary" to={url.linkWith(NO_FILTER)}>
            {text('portalTestSets.cases.clear')}
          </Action>
        }
      >
        {text('portalTestSets.cases.no-match-hint')}
      </Empty>
    ) : (
      <Empty title={text('portalTestSets.cases.all-hidden')}>{text('portalTestSets.cases.all-hidden-hint')}</Empty>
    );
  return (
    <>
      <Filters details={details} />
      <div className="page-head">
        <div>
          <HoldoutNote details={details} />
          <DefaultsNote details={details} />
        </div>
        <div className="row top">
          <MakeVariantsLink testSet={testSet} />
          <Download
            route="/test-sets/:testSet/versions/:version/export"
            values={{ testSet, version }}
            formats={TestSetFormat.options}
          />
        </div>
      </div>
      <Paged query={query} empty={empty}>
        {(cases) => (
          <CaseTable
            label={text('portalTestSets.tab.cases')}
            cases={cases}
            linkTo={(id) => url.linkWith({ case: id })}
          />
        )}
      </Paged>
    </>
  );
}

function Filters({ details: { testSet, tags, languages, holdoutCases } }: { details: TestSetDetails }): ReactNode {
  const text = useText();
  const language = useLanguage();
  const url = useSetUrl();
  const seesHoldout = useMay()('view-holdout') && holdoutCases > 0;
  const counted = (facet: TestSetDetails['tags'], nameOf: (value: string) => string): [string, string][] =>
    facet.map(({ value, cases }) => [value, `${nameOf(value)} (${formatNumber(language, cases)})`]);
  const filters = [
    ['tag', counted(tags, String)],
    ['language', counted(languages, (code) => languageName(text, code))],
    ['split', seesHoldout ? Split.options.map((each) => [each, text(`portalTestSets.split.${each}`)] as const) : []],
  ] as const;
  return (
    <search className="sets-filters">
      <Textfield
        type="search"
        className="sets-search"
        maxLength={200}
        label={text('portalTestSets.filter.search')}
        value={url.values.search ?? ''}
        onChange={({ target }) => url.set({ search: target.value }, { replace: true })}
      />
      {filters.map(
        ([name, choices]) =>
          (choices.length > 0 || url.values[name]) && (
            <ChoiceField
              key={name}
              label={text(`portalTestSets.filter.${name}`)}
              choices={[['', text('portal.label.all')], ...choices]}
              value={url.values[name] ?? ''}
              onChange={(value) => url.set({ [name]: value })}
            />
          ),
      )}
      <ShownVersionField testSet={testSet} />
    </search>
  );
}
