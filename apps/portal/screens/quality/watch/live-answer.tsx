import type { ReactNode } from 'react';
import type { LiveAnswerView } from '#contracts';
import { excerpt, saidIn } from '#rules';
import { combineQueries } from '../../../shared/api/combine-queries.ts';
import { useRead } from '../../../shared/api/hooks.ts';
import { useLanguage, useText } from '../../../shared/text.ts';
import { OutcomeBadge } from '../../../shared/ui/badges.tsx';
import { Facts } from '../../../shared/ui/facts.tsx';
import { Loaded } from '../../../shared/ui/loaded.tsx';
import { Simulated } from '../../../shared/ui/simulated.tsx';
import { Time } from '../../../shared/ui/time.tsx';
import { Exchange } from '../../run/case/exchange.tsx';
import { FindingList } from '../../run/case/finding-list.tsx';
import { findingsOf } from '../../run/case/findings.ts';

export function LiveOutcome({ outcome }: Pick<LiveAnswerView, 'outcome'>): ReactNode {
  const text = useText();
  if (outcome === 'waiting' || outcome === 'not-sampled')
    return <span className="subtle">{text(`portalWatch.live.outcome.${outcome}`)}</span>;
  return <OutcomeBadge outcome={outcome} />;
}

export function Feedback({ feedback }: Pick<LiveAnswerView, 'feedback'>): ReactNode {
  const text = useText();
  return feedback && text(`portalWatch.live.${feedback.helpful ? 'helpful' : 'unhelpful'}`);
}

/** A live answer with its scores, its passages and what the user thought of it. */
export function LiveAnswer({ service, liveAnswer }: { service: string; liveAnswer: string }): ReactNode {
  const text = useText();
  const language = useLanguage();
  const query = combineQueries({
    answer: useRead('/services/:service/live-answers/:liveAnswer', { service, liveAnswer }),
    watch: useRead('/services/:service/watch', { service }),
  });
  return (
    <Loaded query={query}>
      {({ answer: { id, at, input, output, sources, model, feedback, outcome, scores, simulated }, watch }) => (
        <div className="stack">
          <p className="page-lead verbatim">{excerpt(saidIn({ input }))}</p>
          <div className="row">
            <LiveOutcome outcome={outcome} />
            {simulated ? <Simulated what="results" /> : scores.some(({ judge }) => judge?.simulated) && <Simulated />}
          </div>
          <FindingList findings={findingsOf(language, scores)} hasSteps={false} />
          <Exchange
            attempt={{
              scores,
              steps: [{ input, expected: watch.live?.expected ?? {}, answer: { text: output, sources } }],
            }}
          />
          <Facts
            facts={[
              [text('portalWatch.live.feedback'), feedback && <Feedback feedback={feedback} />],
              [
                text('portalWatch.live.comment'),
                feedback?.comment && <span className="verbatim">{feedback.comment}</span>,
              ],
              [text('portalWatch.live.time'), <Time key="at" at={at} />],
              [text('portalWatch.live.model'), model],
              [text('portalWatch.live.id'), id],
            ]}
          />
        </div>
      )}
    </Loaded>
  );
}
