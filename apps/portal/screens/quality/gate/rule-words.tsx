import { Alert } from '@digdir/designsystemet-react';
import type { ReactNode } from 'react';
import type { Rule, TestSetDetails } from '#contracts';
import { explain } from '#i18n';
import { describeRule, groupsFor, passesFor, whyTooFew } from '#rules';
import { useRead } from '../../../shared/api/hooks.ts';
import { useMay } from '../../../shared/session.ts';
import { useLanguage, useText } from '../../../shared/text.ts';

/** The rule as a sentence, what it takes, and why it can never pass. The server's warning comes only with a save. */
export function RuleWords({ rule, warning: saved }: { rule: Rule; warning?: string }): ReactNode {
  const text = useText();
  const language = useLanguage();
  const seesAll = useMay()('view-holdout');
  const { data } = useRead('/test-sets/:testSet/versions/:version', { testSet: rule.testSet, version: 'latest' });
  const cases = data && casesUnder(rule, data, seesAll || data.holdoutCases === 0);
  const tooFew = cases === undefined ? undefined : whyTooFew(rule, cases);
  const warning = saved ?? (tooFew && explain(language, tooFew));
  const passes = cases && rule.kind === 'threshold' && rule.metric === 'pass' ? passesFor(rule, cases) : null;
  const groups = rule.kind === 'parity' && rule.basis === 'interval' && groupsFor(rule);
  return (
    <div className="stack tight">
      <p className="quality-strong">{describeRule(language, rule)}</p>
      {cases && passes ? <p className="subtle">{text('portalQuality.gate.passes', { passes, cases })}</p> : null}
      {groups && <p className="subtle">{text('variants.groups-for', groups)}</p>}
      {warning && <Alert data-color="warning">{warning}</Alert>}
    </div>
  );
}

/** How many cases the rule covers. Undefined if the counts cannot tell: for two filters, or hidden or grouped cases. */
function casesUnder({ split, tag, language, metric }: Rule, set: TestSetDetails, seesAll: boolean): number | undefined {
  const countIn = (facet: TestSetDetails['tags'], name: string): number | undefined =>
    seesAll ? facet.find(({ value }) => value === name)?.cases : undefined;
  const counts = [
    ...(split ? [split === 'holdout' ? set.holdoutCases : set.cases - set.holdoutCases] : []),
    ...(tag ? [countIn(set.tags, tag)] : []),
    ...(language ? [countIn(set.languages, language)] : []),
    ...(metric === 'pass' ? [] : [countIn(set.metrics, metric)]),
  ].filter((count) => count !== set.cases);
  const groups = set.groups ?? set.cases;
  return counts.length === 0 ? groups : counts.length === 1 && groups === set.cases ? counts[0] : undefined;
}
