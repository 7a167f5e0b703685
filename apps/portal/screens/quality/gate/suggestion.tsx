import type { ReactNode } from 'react';
import type { Rule, TestSetVersionView } from '#contracts';
import { formatBounds } from '#i18n';
import { holdsRobustnessCases, passRate, robustnessRules, suggestGate } from '#rules';
import { useRead } from '../../../shared/api/hooks.ts';
import { useTitled } from '../../../shared/api/listings.ts';
import { useLanguage, useText } from '../../../shared/text.ts';
import { Action } from '../../../shared/ui/action.tsx';
import { Section } from '../../../shared/ui/page.tsx';

interface Props {
  set: TestSetVersionView;
  isSaving: boolean;
  onUse: (rules: Rule[]) => void;
}

/** It waits for the tags, since the usual suggestion would let a few attacks through. */
export function Suggestion(props: Props): ReactNode {
  const { data } = useRead('/test-sets/:testSet/versions/:version', { testSet: props.set.testSet, version: 'latest' });
  if (!data) return null;
  const tags = data.tags.map(({ value }) => value);
  return holdsRobustnessCases(tags) ? <ForRobustness {...props} /> : <Usual {...props} />;
}

function ForRobustness({ set: { testSet }, isSaving, onUse }: Props): ReactNode {
  const text = useText();
  const titled = useTitled();
  return (
    <Section panel level={3} title={text('portalQuality.suggestion.title', titled({ testSet }))}>
      <div className="stack tight prose">
        <p className="quality-figure">{text('variants.robustness.rules')}</p>
        <p className="subtle">{text('variants.robustness.limits')}</p>
      </div>
      <Action needs="manage-gates" loading={isSaving} onClick={() => onUse(robustnessRules(testSet))}>
        {text('portalQuality.suggestion.use')}
      </Action>
    </Section>
  );
}

function Usual({ set, isSaving, onUse }: Props): ReactNode {
  const text = useText();
  const titled = useTitled();
  const language = useLanguage();
  const [testSet, cases] = [set.testSet, set.groups ?? set.cases];
  const { threshold, passes, noRegression } = suggestGate(testSet, cases);
  const figures = { passes, cases, min: threshold.min, ...formatBounds(language, passRate(passes, cases)) };
  return (
    <Section panel level={3} title={text('portalQuality.suggestion.title', titled({ testSet }))}>
      <div className="stack tight prose">
        <p className="quality-figure">{text(`portalQuality.suggestion.${threshold.basis}`, figures)}</p>
        {noRegression && <p>{text('portalQuality.suggestion.no-regression', { points: noRegression.margin * 100 })}</p>}
        <p className="subtle">{text(`portalQuality.suggestion.${threshold.basis}-limit`, figures)}</p>
      </div>
      <Action needs="manage-gates" loading={isSaving} onClick={() => onUse([threshold, noRegression ?? []].flat())}>
        {text('portalQuality.suggestion.use')}
      </Action>
    </Section>
  );
}
