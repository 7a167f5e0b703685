import { UploadIcon } from '@navikt/aksel-icons';
import { type ReactNode, useRef, useState } from 'react';
import type { TestSetView } from '#contracts';
import { useWrite } from '../../shared/api/hooks.ts';
import { useTitledChoice, useTitles } from '../../shared/api/listings.ts';
import { useAllTestSets } from '../../shared/api/test-sets.ts';
import { Subtitle } from '../../shared/listing/title.tsx';
import { usePageLink } from '../../shared/pages.ts';
import { useUrlState } from '../../shared/state/url-state.ts';
import { useText } from '../../shared/text.ts';
import { Action } from '../../shared/ui/action.tsx';
import { ChoiceField } from '../../shared/ui/choice-field.tsx';
import { type Column, DataTable } from '../../shared/ui/data-table.tsx';
import { Form } from '../../shared/ui/form.tsx';
import { Empty, Loaded } from '../../shared/ui/loaded.tsx';
import { Section } from '../../shared/ui/page.tsx';
import { ProblemAlert } from '../../shared/ui/problem.tsx';
import { TextLink } from '../../shared/ui/text-link.tsx';
import { Time } from '../../shared/ui/time.tsx';
import { AddRobustness } from '../variants/add-robustness.tsx';
import type { Standing } from './standing.ts';

export function TestSetsTab({ service, testSets, gate }: Standing): ReactNode {
  const text = useText();
  const link = usePageLink();
  const url = useUrlState();
  const query = useAllTestSets();
  const [news, setNews] = useState('');
  const status = useRef<HTMLOutputElement>(null);
  // Moves the focus to the message, since the button that was pressed may be gone.
  const tell = (message: string): void => {
    setNews(message);
    status.current?.focus();
  };
  const title = text('portalQuality.sets.title');
  const columns: Column<TestSetView>[] = [
    {
      title: text('portal.label.test-set'),
      cell: ({ testSet, title: own }) => (
        <>
          <TextLink to={url.linkWith({ testSet })}>{own ?? testSet}</TextLink>
          <Subtitle testSet={testSet} />
        </>
      ),
    },
    { title: text('portalQuality.sets.size'), cell: ({ cases }) => text('portalQuality.cases', { count: cases }) },
    { title: text('portalQuality.sets.changed'), cell: ({ createdAt }) => <Time at={createdAt} parts="date" /> },
    {
      title: text('portalQuality.sets.actions'),
      cell: ({ testSet }) => (
        <Remove
          service={service}
          testSet={testSet}
          isGated={gate.rules.some((rule) => rule.testSet === testSet)}
          tell={tell}
        />
      ),
    },
  ];
  const upload = (
    <Action
      needs="manage"
      variant={testSets.length > 0 ? 'secondary' : 'primary'}
      to={link('testSets', { upload: 'new', service })}
    >
      <UploadIcon aria-hidden />
      {text('portalQuality.sets.upload')}
    </Action>
  );

  return (
    <Section title={title} lead={text('portalQuality.sets.lead')} action={testSets.length > 0 && upload}>
      <Loaded query={query}>
        {(all) => {
          const own = all.filter(({ testSet }) => testSets.includes(testSet));
          const others = all.map(({ testSet }) => testSet).filter((testSet) => !testSets.includes(testSet));
          return (
            <>
              {own.length > 0 ? (
                <DataTable label={title} columns={columns} rows={own} keyOf={({ testSet }) => testSet} />
              ) : (
                <Empty level={3} title={text('portalQuality.sets.none')} action={upload}>
                  {text('portalQuality.sets.none-text')}
                </Empty>
              )}
              {others.length > 0 && <Add service={service} others={others} tell={tell} />}
            </>
          );
        }}
      </Loaded>
      <AddRobustness service={service} />
      <output ref={status} tabIndex={-1} className="subtle quality-status">
        {news}
      </output>
    </Section>
  );
}

interface ChangeProps {
  service: string;
  tell: (message: string) => void;
}

function Remove({ service, testSet, isGated, tell }: ChangeProps & { testSet: string; isGated: boolean }): ReactNode {
  const text = useText();
  const named = { testSet: useTitles('testSet')(testSet) };
  const remove = useWrite('DELETE /services/:service/test-sets/:testSet', { service, testSet }, () =>
    tell(text('portalQuality.sets.removed', named)),
  );
  return (
    <div className="stack tight">
      <Action
        variant="secondary"
        data-size="sm"
        needs="manage"
        unavailable={isGated && text('portalQuality.sets.gated')}
        aria-label={text('portalQuality.sets.remove-named', named)}
        loading={remove.isPending}
        onClick={() => remove.mutate()}
      >
        {text('portalQuality.sets.remove')}
      </Action>
      <ProblemAlert error={remove.error} />
    </div>
  );
}

function Add({ service, others, tell }: ChangeProps & { others: string[] }): ReactNode {
  const text = useText();
  const choices = others.map(useTitledChoice('testSet'));
  const [picked, pick] = useState<string>();
  const testSet = others.find((name) => name === picked) ?? others[0] ?? '';
  const add = useWrite('PUT /services/:service/test-sets/:testSet', { service, testSet }, () =>
    tell(text('portalQuality.sets.added')),
  );
  return (
    <Form onSubmit={() => add.mutate()}>
      <div className="stack tight quality-add">
        <ChoiceField label={text('portalQuality.sets.existing')} choices={choices} value={testSet} onChange={pick} />
        <Action type="submit" variant="secondary" needs="manage" loading={add.isPending}>
          {text('portalQuality.sets.add')}
        </Action>
      </div>
      <ProblemAlert error={add.error} />
    </Form>
  );
}
