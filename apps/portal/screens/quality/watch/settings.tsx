import { PencilIcon } from '@navikt/aksel-icons';
import { type ReactNode, useRef } from 'react';
import type { WatchView } from '#contracts';
import { formatTime } from '#i18n';
import { useWrite } from '../../../shared/api/hooks.ts';
import { useLanguage, useText } from '../../../shared/text.ts';
import { Action } from '../../../shared/ui/action.tsx';
import { Facts } from '../../../shared/ui/facts.tsx';
import { Form } from '../../../shared/ui/form.tsx';
import { Section } from '../../../shared/ui/page.tsx';
import { ProblemAlert } from '../../../shared/ui/problem.tsx';
import { TextDiff } from '../../../shared/ui/text-diff.tsx';
import { TroubleNotice } from '../../../shared/ui/trouble-notice.tsx';
import { SaveBar } from '../save-bar.tsx';
import { useEdit } from '../use-edit.ts';
import { contentOf, factsOf, SCHEDULES, type WatchContent, watchOf } from './watch-content.ts';
import { LiveFields, ScheduleFields } from './watch-fields.tsx';

export function Settings(watch: WatchView): ReactNode {
  const text = useText();
  const language = useLanguage();
  const top = useRef<HTMLDivElement>(null);
  const { service, revision } = watch;
  const [name, saved] = [`watch/${service}`, contentOf(watch)];
  const edit = useEdit(name, saved, revision);
  const save = useWrite('PUT /services/:service/watch', { service }, (reply) => {
    edit.saved(reply.revision);
    top.current?.focus();
  });
  const wordsOf = (content: WatchContent): string =>
    factsOf(text, language, content)
      .map((fact) => fact.join(': '))
      .join('\n');
  const open = (
    <Action
      variant={revision > 0 ? 'secondary' : 'primary'}
      needs="manage-gates"
      onClick={() => {
        save.reset();
        edit.set(revision > 0 ? saved : { ...saved, schedule: SCHEDULES.daily });
        top.current?.focus();
      }}
    >
      <PencilIcon aria-hidden />
      {text(revision > 0 ? 'portalWatch.settings.edit' : 'portalWatch.settings.set-up')}
    </Action>
  );
  return (
    <div ref={top} tabIndex={-1} className="quality-status">
      <Section
        title={text('portalWatch.settings.title')}
        lead={text('portalWatch.settings.lead')}
        action={!edit.isEdited && open}
      >
        {edit.isEdited ? (
          <Form onSubmit={() => save.mutate({ ...watchOf(edit.take()), basedOn: revision })}>
            <ScheduleFields content={edit.content} onChange={edit.set} />
            <LiveFields unsavedAs={name} content={edit.content} onChange={edit.set} />
            <SaveBar
              label={text('portalWatch.settings.save')}
              needs="manage-gates"
              edit={edit}
              save={save}
              labelOf={(path) =>
                text(path.startsWith('live') ? 'portalWatch.live.title' : 'portalWatch.settings.schedule')
              }
              differences={<TextDiff before={wordsOf(saved)} after={wordsOf(edit.content)} />}
            />
          </Form>
        ) : (
          <Saved {...watch} />
        )}
      </Section>
      <output className="ds-sr-only">{edit.wasSaved && !edit.isEdited && text('portalQuality.editing.saved')}</output>
    </div>
  );
}

function Saved(watch: WatchView): ReactNode {
  const text = useText();
  const language = useLanguage();
  const { service, schedule, live, nextTestsAt, isTesting, lastAnswerAt, waiting, obstacles } = watch;
  const testNow = useWrite('POST /services/:service/watch/tests', { service });
  if (!schedule && !live) return <p>{text('portalWatch.settings.none')}</p>;
  const timeOf = (at: string | null): string | undefined => (at ? formatTime(language, at) : undefined);
  return (
    <div className="stack panel">
      {schedule && <TroubleNotice trouble={obstacles} />}
      <Facts
        facts={[
          ...factsOf(text, language, contentOf(watch)),
          [text('portalWatch.settings.next'), timeOf(nextTestsAt)],
          [
            text('portalWatch.settings.last-answer'),
            live && (timeOf(lastAnswerAt) ?? text('portalWatch.settings.no-answer')),
          ],
          [text('portalWatch.settings.waiting'), waiting > 0 ? String(waiting) : undefined],
        ]}
      />
      <ProblemAlert error={testNow.error} />
      {schedule && (
        <Action
          variant="secondary"
          needs="run"
          loading={testNow.isPending}
          unavailable={isTesting && text('portalWatch.settings.testing')}
          onClick={() => testNow.mutate()}
        >
          {text('portalWatch.settings.test-now')}
        </Action>
      )}
    </div>
  );
}
