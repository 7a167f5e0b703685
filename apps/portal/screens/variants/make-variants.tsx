import { Checkbox, Fieldset } from '@digdir/designsystemet-react';
import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import { ModelVariant, RuleVariant, type TestSetDetails, type VariantKind, type VariantRequest } from '#contracts';
import { useForecast, useWrite } from '../../shared/api/hooks.ts';
import { usePageLink } from '../../shared/pages.ts';
import { maxCostIn } from '../../shared/spending/amounts.ts';
import { useText } from '../../shared/text.ts';
import { toggled } from '../../shared/toggled.ts';
import { Action } from '../../shared/ui/action.tsx';
import { ChoiceField } from '../../shared/ui/choice-field.tsx';
import { Drawer } from '../../shared/ui/drawer.tsx';
import { Form } from '../../shared/ui/form.tsx';
import { ProblemAlert } from '../../shared/ui/problem.tsx';
import { TaskFields, type TypedSettings } from '../proposals/task-form.tsx';
import { useWhyReadOnly } from '../test-sets/browser/use-version.ts';
import { useSetUrl } from '../test-sets/set-url.ts';

const MAKERS = { rule: RuleVariant.options, model: ModelVariant.options };

export function MakeVariantsLink({ testSet }: { testSet: string }): ReactNode {
  return (
    <Action
      needs="manage"
      unavailable={useWhyReadOnly(testSet)}
      variant="secondary"
      to={useSetUrl().linkWith({ do: 'variants', case: '', version: '', from: '' })}
    >
      {useText()('variants.make.title')}
    </Action>
  );
}

export function MakeVariants({ details: { testSet, tags } }: { details: TestSetDetails }): ReactNode {
  const text = useText();
  const url = useSetUrl();
  const link = usePageLink();
  const navigate = useNavigate();
  const [kinds, setKinds] = useState<VariantKind[]>(RuleVariant.options);
  const [tag, setTag] = useState(url.values.tag ?? '');
  const [typed, setTyped] = useState<TypedSettings>({ model: '', cap: '' });
  const usesModel = MAKERS.model.some((kind) => kinds.includes(kind));
  const body: VariantRequest = {
    kinds,
    tag: tag || undefined,
    ...(usesModel && { model: typed.model || undefined, maxCost: maxCostIn(typed.cap) }),
  };
  const forecast = useForecast('/test-sets/:testSet/variant-previews', { testSet }, body);
  const { data, error } = kinds.length > 0 ? forecast : { data: undefined, error: null };
  const make = useWrite('POST /test-sets/:testSet/variants', { testSet }, () => {
    void navigate(link('proposals', { testSet }));
  });
  const isIdle = kinds.length === 0 || (data?.byRule === 0 && !data.task);

  return (
    <Drawer title={text('variants.make.title')} onClose={() => url.set({ do: '' })}>
      <Form onSubmit={() => make.mutate(body)}>
        <p>{text('variants.make.lead')}</p>
        {(['rule', 'model'] as const).map((maker) => (
          <Fieldset key={maker}>
            <Fieldset.Legend>{text(`variants.make.by-${maker}`)}</Fieldset.Legend>
            <Fieldset.Description>{text(`variants.make.by-${maker}-hint`)}</Fieldset.Description>
            {MAKERS[maker].map((kind) => (
              <Checkbox
                key={kind}
                label={text(`variants.kinds.${kind}`)}
                checked={kinds.includes(kind)}
                onChange={() => setKinds(toggled(kinds, kind))}
              />
            ))}
          </Fieldset>
        ))}
        {tags.length > 0 && (
          <ChoiceField
            label={text('portalTestSets.filter.tag')}
            choices={[['', text('portal.label.all')], ...tags.map(({ value }) => value)]}
            value={tag}
            onChange={setTag}
          />
        )}
        {usesModel && <TaskFields value={typed} preview={data?.task ?? undefined} onChange={setTyped} />}
        <output>
          {data && !error && text('variants.make.plan', { originals: data.originals, byRule: data.byRule })}
        </output>
        <ProblemAlert error={error ?? make.error} />
        <Action
          type="submit"
          needs={usesModel ? 'run' : 'manage'}
          unavailable={isIdle && text('variants.make.nothing')}
          loading={make.isPending}
        >
          {text('variants.make.start')}
        </Action>
      </Form>
    </Drawer>
  );
}
