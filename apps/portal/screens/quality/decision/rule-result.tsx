import type { ReactNode } from 'react';
import type { Metric, Rule, RuleDecisionView } from '#contracts';
import { formatPoints, formatShare } from '#i18n';
import { usePageLink } from '../../../shared/pages.ts';
import { useLanguage, useText } from '../../../shared/text.ts';
import { VerdictBadge } from '../../../shared/ui/badges.tsx';
import { IntervalBar } from '../../../shared/ui/interval.tsx';
import { TextLink } from '../../../shared/ui/text-link.tsx';

export function RuleResult({ decided, action }: { decided: RuleDecisionView; action?: ReactNode }): ReactNode {
  const text = useText();
  const { rule, verdict, description, reason, remedy, result, runs, stoppedRuns } = decided;
  return (
    <li className="quality-rule">
      <div className="stack tight">
        <div>
          <VerdictBadge verdict={verdict} />
        </div>
        <p className="quality-strong">{description}</p>
        <p>{reason.message}</p>
        {remedy && (
          <p>
            <b className="quality-strong">{text('portalQuality.decision.remedy')}</b> {remedy.message}
          </p>
        )}
        {runs.length > 1 && (
          <p className="subtle small">{text('portalQuality.decision.pooled', { runs: runs.length })}</p>
        )}
        {stoppedRuns.length > 0 && (
          <p className="subtle small">{text('portalQuality.decision.stopped', { count: stoppedRuns.length })}</p>
        )}
        <div className="row">
          {action}
          <RunLinks {...decided} />
        </div>
      </div>
      {result && result.estimate !== null && <Result rule={rule} result={result} />}
    </li>
  );
}

function RunLinks(decided: RuleDecisionView): ReactNode {
  const text = useText();
  const link = usePageLink();
  const [latest, baseline] = [decided.runs.at(-1), decided.baselineRuns.at(-1)];
  return (
    <>
      {(['runs', 'stoppedRuns'] as const).flatMap((kind) =>
        decided[kind].map((run, index, { length }) => (
          <TextLink key={run} to={link('run', { run })}>
            {text(`portalQuality.decision.runs.${kind}.${length > 1 ? 'numbered' : 'only'}`, { place: index + 1 })}
          </TextLink>
        )),
      )}
      {latest && decided.rule.kind === 'parity' && (
        <TextLink to={link('run', { run: latest, view: 'parity', margin: Math.max(0.01, decided.rule.margin) })}>
          {text('variants.see')}
        </TextLink>
      )}
      {latest && baseline && (
        <TextLink to={link('comparison', { run: latest, baseline })}>{text('portalQuality.decision.compare')}</TextLink>
      )}
    </>
  );
}

function Result({ rule, result }: { rule: Rule; result: Metric }): ReactNode {
  const text = useText();
  const language = useLanguage();
  const scale =
    rule.kind === 'threshold'
      ? { mark: rule.min }
      : {
          mark: rule.kind === 'parity' && (result.estimate ?? 0) > 0 ? rule.margin : -rule.margin,
          reach: 1.2 * Math.max(0.1, rule.margin, -result.lower, result.upper),
        };
  return (
    <div className="stack tight">
      <p aria-hidden className="quality-figure figures">
        {rule.kind === 'threshold'
          ? formatShare(language, result.estimate, scale.mark)
          : text('portal.interval.points', { points: formatPoints(language, result.estimate, scale.mark) })}
      </p>
      <IntervalBar interval={result} {...scale} hideText />
      <p aria-hidden className="subtle small">
        {text('portalQuality.decision.mark')}
      </p>
      {result.missing > 0 && (
        <p className="subtle small">{text('portal.services.missing', { count: result.missing })}</p>
      )}
    </div>
  );
}
