import type { ReactNode } from 'react';
import type { AttemptView } from '#contracts';
import { outputOf } from '#rules';
import { useUrlState } from '../../shared/state/url-state.ts';
import { useText } from '../../shared/text.ts';
import { OutcomeBadge } from '../../shared/ui/badges.tsx';
import { Loaded } from '../../shared/ui/loaded.tsx';
import { LongText, Shortened } from '../../shared/ui/long-text.tsx';
import { Section } from '../../shared/ui/page.tsx';
import { TextDiff } from '../../shared/ui/text-diff.tsx';
import { NoCase, Repetitions, useCaseAttempts } from '../run/case/case.tsx';
import { AnswerNote, ToolsAndPause, Part, stepTitle } from '../run/case/exchange.tsx';
import { HiddenNote, OutcomeReasons } from '../run/case/reasons.tsx';
import { TraceLink } from '../run/trace/trace.tsx';
import { saidFact } from '../test-sets/cases/facts.ts';
import './comparison.css';

const SIDES = ['baseline', 'candidate'] as const;

type Side = (typeof SIDES)[number];
type Pair = Partial<Record<Side, AttemptView>>;

/** One case in two runs, or two cases in one. */
type Sides = Record<Side, { run: string; id: string; title: string }>;

export function BothSides(sides: Sides): ReactNode {
  const before = useCaseAttempts(sides.baseline.run, sides.baseline.id);
  const after = useCaseAttempts(sides.candidate.run, sides.candidate.id);
  return (
    <Loaded query={before}>
      {(earlier) => (
        <Loaded query={after}>
          {(later) => <Attempts sides={sides} before={earlier.items} after={later.items} />}
        </Loaded>
      )}
    </Loaded>
  );
}

/** Opens on a repetition where the outcomes differ. A side with fewer repetitions shows its last. */
function Attempts({ sides, before, after }: Record<'before' | 'after', AttemptView[]> & { sides: Sides }): ReactNode {
  const text = useText();
  const named = Number(useUrlState().get('repetition'));
  const longest = before.length > after.length ? before : after;
  const pairAt = ({ repetition }: AttemptView): Pair => ({
    baseline: before[repetition - 1] ?? before.at(-1),
    candidate: after[repetition - 1] ?? after.at(-1),
  });
  const shown =
    longest.find(({ repetition }) => repetition === named) ??
    longest.find((each) => pairAt(each).baseline?.outcome !== pairAt(each).candidate?.outcome) ??
    longest[0];
  if (!shown) return <NoCase />;

  const pair = pairAt(shown);
  const steps = Math.max(...SIDES.map((side) => pair[side]?.steps?.length ?? 0));
  return (
    <div className="stack loose comparison-case">
      {SIDES.some((side) => pair[side]?.hidden) && <HiddenNote />}
      <Repetitions attempts={longest} shown={shown.repetition} />
      {Array.from({ length: steps }, (_, index) => (
        <Section key={index} level={3} title={stepTitle(text, index, steps)}>
          <Step sides={sides} pair={pair} index={index} />
        </Section>
      ))}
      <Section level={3} title={text('portalRuns.comparison.reasons')}>
        <Beside sides={sides} pair={pair}>
          {(attempt, side) => (
            <>
              {isConversation(attempt.steps) && <OutcomeBadge outcome={attempt.outcome} />}
              <OutcomeReasons attempt={attempt} />
              {/* The trace that opens is of the case that the address names. */}
              {sides[side].id === sides.candidate.id && <TraceLink run={sides[side].run} attempt={attempt} />}
            </>
          )}
        </Beside>
      </Section>
    </div>
  );
}

function Step({ sides, pair, index }: { sides: Sides; pair: Pair; index: number }): ReactNode {
  const text = useText();
  const [earlier, later] = SIDES.map((side) => pair[side]?.steps?.[index]);
  const [asked = '', asks = asked] = [earlier, later].flatMap((step) => (step ? saidFact(text, step).values : []));
  const [before = '', after = before] = [earlier, later].flatMap((step) => (step?.answer ? outputOf(step.answer) : []));
  return (
    <>
      <Part title={saidFact(text, later ?? earlier ?? {}).label}>
        {asked === asks ? <LongText value={asks} /> : <TextDiff before={asked} after={asks} />}
      </Part>
      <Shortened length={Math.max(before.length, after.length)}>
        {(shorten) => (
          <Beside sides={sides} pair={pair}>
            {({ outcome, steps, erased }, side) => (
              <>
                {!isConversation(steps) && <OutcomeBadge outcome={outcome} />}
                {erased && <p className="subtle">{text('portalAudit.erase.answer')}</p>}
                {steps && !erased && <AnswerNote answer={steps[index]?.answer} />}
                {steps?.[index]?.answer && (
                  <TextDiff
                    before={shorten(before)}
                    after={shorten(after)}
                    side={side === 'baseline' ? 'before' : 'after'}
                  />
                )}
                <ToolsAndPause answer={steps?.[index]?.answer} />
              </>
            )}
          </Beside>
        )}
      </Shortened>
    </>
  );
}

/** A conversation's outcome belongs to no one step, so it is shown with the reasons. */
function isConversation(steps: AttemptView['steps'] = []): boolean {
  return steps.length > 1;
}

function Beside({
  sides,
  pair,
  children,
}: {
  sides: Sides;
  pair: Pair;
  children: (attempt: AttemptView, side: Side) => ReactNode;
}): ReactNode {
  const text = useText();
  return (
    <div className="columns run-pair">
      {SIDES.map((side) => (
        <Part key={side} title={sides[side].title}>
          {pair[side] ? children(pair[side], side) : <p className="subtle">{text('portalRuns.comparison.not-run')}</p>}
        </Part>
      ))}
    </div>
  );
}
