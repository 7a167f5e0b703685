import { PlusIcon } from '@navikt/aksel-icons';
import type { ReactNode } from 'react';
import { explain } from '#i18n';
import { describeDemand } from '#rules';
import { useRead } from '../../shared/api/hooks.ts';
import { usePageLink } from '../../shared/pages.ts';
import { useLanguage, useText } from '../../shared/text.ts';
import { Action } from '../../shared/ui/action.tsx';
import { DataTable } from '../../shared/ui/data-table.tsx';
import { Empty, Loaded } from '../../shared/ui/loaded.tsx';
import { Page, Section } from '../../shared/ui/page.tsx';
import { TextLink } from '../../shared/ui/text-link.tsx';
import { Time } from '../../shared/ui/time.tsx';
import { RubricWords } from './rubric-words.tsx';
import './rubrics.css';

export default function Rubrics(): ReactNode {
  const language = useLanguage();
  const text = useText();
  const link = usePageLink();
  return (
    <Page
      title={text('portalRubrics.title')}
      lead={text('portalRubrics.lead')}
      parent={{ to: link('testSets'), label: text('portal.nav.testSets') }}
      action={
        <Action needs="manage" to={link('newRubric')}>
          <PlusIcon aria-hidden />
          {text('portalRubrics.new')}
        </Action>
      }
    >
      <Loaded query={useRead('/rubrics', {})}>
        {({ items }) =>
          items.length === 0 ? (
            <Empty title={text('portalRubrics.none')}>{text('portalRubrics.none-hint')}</Empty>
          ) : (
            <DataTable
              label={text('portalRubrics.title')}
              rows={items}
              keyOf={({ rubric }) => rubric}
              columns={[
                {
                  title: text('portalRubrics.name'),
                  cell: ({ rubric }) => <TextLink to={link('rubric', { rubric })}>{rubric}</TextLink>,
                },
                { title: text('portalRubrics.to-pass'), cell: (rubric) => explain(language, describeDemand(rubric)) },
                { title: text('portalTestSets.version'), isNumber: true, cell: ({ version }) => version },
                {
                  title: text('portalTestSets.list.changed'),
                  cell: ({ createdAt }) => <Time at={createdAt} parts="date" />,
                },
              ]}
            />
          )
        }
      </Loaded>
      <Examples />
    </Page>
  );
}

function Examples(): ReactNode {
  const text = useText();
  const link = usePageLink();
  return (
    <Section title={text('portalRubrics.examples')}>
      <Loaded query={useRead('/rubric-examples', {})}>
        {({ items }) => (
          <div className="columns rubric-examples">
            {items.map((example) => (
              <Section key={example.rubric} panel level={3} title={example.title}>
                <RubricWords rubric={example} />
                <Action
                  needs="manage"
                  variant="secondary"
                  data-size="sm"
                  to={link('newRubric', { from: example.rubric })}
                >
                  {text('portalRubrics.copy')}
                </Action>
              </Section>
            ))}
          </div>
        )}
      </Loaded>
    </Section>
  );
}
