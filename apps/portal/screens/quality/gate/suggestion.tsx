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

export function Suggestion({ set, isSaving, onUse }: Props): ReactNode {
  const text = useText();
  const titled = useTitled();
  const language = useLanguage();
  const [testSet, cases] = [set.testSet, set.groups ?? set.cases];
  const { threshold, passes, noRegression } = suggestGate(testSet, cases);
  const { data } = useRead('/test-sets/:testSet/versions/:version', { testSet, version: 'latest' });
  // It waits for the tags, since the threshold alone would let a few attacks through.
  if (!data) return null;
  const forRobustness = holdsRobustnessCases(data.tags.map(({ value }) => value)) ? robustnessRules(testSet) : [];
  const figures = { passes, cases, min: threshold.min, ...formatBounds(language, passRate(passes, cases)) };
  return (
    <Section panel level={3} title={text('portalQuality.suggestion.title', titled({ testSet }))}>
      <div className="stack tight prose">
        <p className="quality-figure">{text(`portalQuality.suggestion.${threshold.basis}`, figures)}</p>
        {noRegression && <p>{text('portalQuality.suggestion.no-regression', { points: noRegression.margin * 100 })}</p>}
        {forRobustness.length > 0 && <p>{text('variants.robustness.rules')}</p>}
        <p className="subtle">{text(`portalQuality.suggestion.${threshold.basis}-limit`, figures)}</p>
      </div>
      <Action
        needs="manage-gates"
        loading={isSaving}
        onClick={() => onUse([threshold, noRegression ?? [], forRobustness].flat())}
      >
        {text('portalQuality.suggestion.use')}
      </Action>
    </Section>
  );
}
