import { Checkbox, Fieldset } from '@digdir/designsystemet-react';
import { TrashIcon } from '@navikt/aksel-icons';
import type { ReactNode } from 'react';
import { Basis, type Rule, Split, type TestSetDetails } from '#contracts';
import { explain } from '#i18n';
import { classesIn, evaluatorLabel, precisionOf } from '#rules';
import { useRead } from '../../../shared/api/hooks.ts';
import { useTitledChoice } from '../../../shared/api/listings.ts';
import { useLanguage, useText } from '../../../shared/text.ts';
import { Action } from '../../../shared/ui/action.tsx';
import { ChoiceField } from '../../../shared/ui/choice-field.tsx';
import { Fold } from '../../../shared/ui/fold.tsx';
import { NumberField } from '../../../shared/ui/number-field.tsx';
import { RadioField } from '../../../shared/ui/radio-field.tsx';
import { type EditedRule, isMistyped, percentOf, withKind, withPercent } from './edited-rule.ts';
import { RuleWords } from './rule-words.tsx';

const KINDS = ['threshold', 'no-regression', 'parity'] as const;

interface Props {
  edited: EditedRule;
  place: number;
  testSets: string[];
  onChange: (edited: EditedRule) => void;
  onRemove: () => void;
}

export function RuleFields({ edited, place, testSets, onChange, onRemove }: Props): ReactNode {
  const text = useText();
  const titledChoice = useTitledChoice('testSet');
  const language = useLanguage();
  const { rule } = edited;
  const change = (changes: Narrowing | Pick<Rule, 'basis'> | Pick<Rule, 'testSet'>): void =>
    onChange({ ...edited, rule: { ...rule, ...changes } });
  const { data: details } = useRead('/test-sets/:testSet/versions/:version', {
    testSet: rule.testSet,
    version: 'latest',
  });
  return (
    <Fieldset className="panel quality-rule-fields">
      <Fieldset.Legend>{text('portalQuality.rule.title', { place })}</Fieldset.Legend>
      <div className="stack">
        <div className="columns quality-fields">
          <ChoiceField
            label={text('portal.label.test-set')}
            choices={testSets.map(titledChoice)}
            value={rule.testSet}
            onChange={(testSet) => change({ testSet })}
          />
          <ChoiceField
            label={text('portalQuality.rule.kind')}
            choices={KINDS.map((kind) => [kind, text(`portalQuality.rule.${kind}.name`)])}
            value={rule.kind}
            onChange={(kind) => onChange(withKind(edited, kind as Rule['kind']))}
          />
          <NumberField
            label={text(`portalQuality.rule.${rule.kind}.amount`)}
            value={percentOf(language, edited)}
            mistake={isMistyped(edited) && text(`portalQuality.rule.${rule.kind}.mistake`)}
            onChange={(typed) => onChange(withPercent(edited, typed))}
          />
        </div>
        <RadioField
          label={text('portalQuality.rule.basis')}
          choices={Basis.options.map((basis) => [
            basis,
            text(`portalQuality.rule.${basis}.name`),
            text(`portalQuality.rule.${basis}.hint`),
          ])}
          value={rule.basis}
          onChange={(basis) => change({ basis })}
        />
        <MoreChoices rule={rule} details={details} onChange={change} />
        <div aria-live="polite" className="quality-preview">
          {!isMistyped(edited) && <RuleWords rule={rule} />}
        </div>
        <Action variant="tertiary" data-color="danger" data-size="sm" onClick={onRemove}>
          <TrashIcon aria-hidden />
          {text('portalQuality.rule.remove', { place })}
        </Action>
      </div>
    </Fieldset>
  );
}

type Narrowing = Partial<Pick<Rule, 'metric' | 'split' | 'tag' | 'language' | 'advisory' | 'requireCalibratedJudge'>>;

interface MoreProps {
  rule: Rule;
  details?: TestSetDetails;
  onChange: (changes: Narrowing) => void;
}

function MoreChoices({ rule, details, onChange }: MoreProps): ReactNode {
  const text = useText();
  const language = useLanguage();
  const all = ['', text('portal.label.all')] as const;
  const listed = details?.metrics.map(({ value }) => value) ?? [];
  // No case lists these two, since they depend on what the service answers.
  const metrics = new Set(['pass', ...listed, ...classesIn(listed).map(precisionOf), 'figures', rule.metric]);
  return (
    <Fold title={text('portalQuality.rule.more')}>
      <div className="columns quality-fields">
        <ChoiceField
          label={text('portalQuality.rule.metric')}
          choices={[...metrics].map((name) => [name, explain(language, evaluatorLabel(name))])}
          value={rule.metric}
          onChange={(metric) => onChange({ metric })}
        />
        <ChoiceField
          label={text('portalQuality.rule.split')}
          choices={[all, ...Split.options.map((split) => [split, text(`gates.rule.${split}`)] as const)]}
          value={rule.split ?? ''}
          onChange={(split) => onChange({ split: Split.safeParse(split).data })}
        />
        {(['tag', 'language'] as const).map((facet) => (
          <ChoiceField
            key={facet}
            label={text(`portalQuality.rule.${facet}`)}
            choices={[all, ...(details?.[`${facet}s`] ?? []).map(({ value }) => [value, value] as const)]}
            value={rule[facet] ?? ''}
            onChange={(value) => onChange({ [facet]: value || undefined })}
          />
        ))}
      </div>
      <Checkbox
        label={text('portalReview.require')}
        description={text('portalReview.require-hint')}
        checked={rule.requireCalibratedJudge === true}
        onChange={({ target }) => onChange({ requireCalibratedJudge: target.checked || undefined })}
      />
      <Checkbox
        label={text('portalQuality.rule.advisory')}
        description={text('portalQuality.rule.advisory-hint')}
        checked={rule.advisory}
        onChange={({ target }) => onChange({ advisory: target.checked })}
      />
    </Fold>
  );
}
