import type { ReactNode } from 'react';
import type { RunProvenanceView } from '#contracts';
import { useRead } from '../../shared/api/hooks.ts';
import { usePageLink, usePathParam } from '../../shared/pages.ts';
import { type Text, useText } from '../../shared/text.ts';
import { Action } from '../../shared/ui/action.tsx';
import { Facts } from '../../shared/ui/facts.tsx';
import { Loaded } from '../../shared/ui/loaded.tsx';
import { Page, Section } from '../../shared/ui/page.tsx';
import { TextLink } from '../../shared/ui/text-link.tsx';
import { ExactText } from './exact-text.tsx';
import { Identity, judgeName, withFamilies } from './identity.tsx';
import { Disagreement, MemberFigures } from './panel.tsx';

interface Props {
  provenance: RunProvenanceView;
}

export default function RunProvenance(): ReactNode {
  const text = useText();
  const link = usePageLink();
  const run = usePathParam('run');
  const query = useRead('/eval-runs/:run/provenance', { run });
  return (
    <Page
      title={text('portalProvenance.run.title')}
      lead={query.data && leadOf(text, query.data)}
      parent={{ to: link('run', { run }), label: text('portalRuns.run.title') }}
      action={<Action to={link('run', { run, outcome: 'all' })}>{text('portalProvenance.run.see-verdicts')}</Action>}
    >
      <Loaded query={query}>
        {(provenance) => (
          <>
            {provenance.reusedVerdicts && <p>{text('reuse.verdicts', { count: provenance.reusedVerdicts })}</p>}
            {provenance.judges.map((judge) => (
              <Judge key={judge.id} run={run} judge={judge} />
            ))}
            {provenance.panel && (
              <Section panel title={text('portalProvenance.panel.title')} lead={text('portalProvenance.panel.rule')}>
                <Disagreement run={run} panel={provenance.panel} />
                <MemberFigures panel={provenance.panel} />
              </Section>
            )}
            <Independence provenance={provenance} />
            <Prompts provenance={provenance} />
          </>
        )}
      </Loaded>
    </Page>
  );
}

function leadOf(text: Text, { judged, judges }: RunProvenanceView): string {
  if (judges.length === 1 && judges[0]?.members) return text('portalProvenance.run.judged-by-panel');
  const names = new Set(judges.map(({ model }) => model));
  if (names.size > 0) return text('portalProvenance.run.judged-by', { judges: [...names].join(', ') });
  return text(judged ? 'portalRuns.judges.none' : 'judging.turned-off');
}

function Judge({ run, judge }: { run: string; judge: RunProvenanceView['judges'][number] }): ReactNode {
  const text = useText();
  const link = usePageLink();
  const { id, unscoredCases: count } = judge;
  return (
    <Section panel title={judgeName(text, judge)}>
      {count === 0 && <p>{text('portalRuns.judges.scored-all')}</p>}
      {count !== null && count > 0 && (
        <p>
          {text('portalRuns.judges.unscored', { count })}{' '}
          <TextLink to={link('run', { run, outcome: 'unscored' })}>
            {text('portalProvenance.run.see-unscored')}
          </TextLink>
        </p>
      )}
      <Identity judge={judge} />
      <p>
        <TextLink to={link('judge', { judge: id })}>{text('portalProvenance.run.see-judge')}</TextLink>
      </p>
    </Section>
  );
}

function Independence({ provenance: { serviceModels, servedModels, avoidAsJudge, passedOver } }: Props): ReactNode {
  const text = useText();
  const none = text('portalProvenance.none');
  const listed = (models: typeof avoidAsJudge): string =>
    models.map((each) => withFamilies(text, each)).join(', ') || none;
  const reasons = (
    <ul className="plain-list">
      {passedOver.map(({ model, reason }) => (
        <li key={model}>{reason.message}</li>
      ))}
    </ul>
  );
  return (
    <Section
      panel
      title={text('portalProvenance.independence.title')}
      lead={text(
        avoidAsJudge.length > 0 ? 'portalProvenance.independence.lead' : 'portalProvenance.independence.no-models',
      )}
    >
      <Facts
        facts={[
          [text('portalProvenance.independence.declared'), listed(serviceModels)],
          [text('portalRuns.origin.models'), [...new Set(servedModels.map(({ served }) => served))].join(', ') || none],
          [text('portalProvenance.independence.avoided'), listed(avoidAsJudge)],
          [text('portalProvenance.independence.passed-over'), passedOver.length > 0 ? reasons : none],
        ]}
      />
    </Section>
  );
}

function Prompts({ provenance: { prompts } }: Props): ReactNode {
  const text = useText();
  return prompts.map(({ version, instructions, schema }) => (
    <Section
      key={version}
      panel
      title={text('portalProvenance.prompt.title', { version })}
      lead={text('portalProvenance.prompt.lead')}
    >
      <div>
        <ExactText title={text('portalProvenance.prompt.instructions')} value={instructions} />
        <ExactText title={text('portalProvenance.prompt.schema')} value={JSON.stringify(schema, null, 2)} />
      </div>
    </Section>
  ));
}
