import type { ReactNode } from 'react';
import type { AttemptView } from '#contracts';
import { isJudged } from '#rules';
import { usePageLink } from '../../shared/pages.ts';
import { useText } from '../../shared/text.ts';
import { TextLink } from '../../shared/ui/text-link.tsx';

export function VerdictLink({ run, attempt }: { run: string; attempt: AttemptView }): ReactNode {
  const text = useText();
  const to = usePageLink()('verdict', { run, case: attempt.case, repetition: attempt.repetition });
  if (attempt.hidden || !attempt.scores.some((score) => score.judge && isJudged(score))) return null;
  return (
    <p>
      <TextLink to={to}>{text('portalProvenance.verdict.open')}</TextLink>
    </p>
  );
}
