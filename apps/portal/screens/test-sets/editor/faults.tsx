import { Alert } from '@digdir/designsystemet-react';
import type { ReactNode } from 'react';
import type { Reason } from '#contracts';
import type { MessageCode } from '#i18n';
import { problemOf } from '../../../shared/api/client.ts';
import { useLanguage, useText } from '../../../shared/text.ts';
import { ProblemAlert, Reasons } from '../../../shared/ui/problem.tsx';
import { partsOf } from '../reasons.ts';

const FIELD =
  /^cases\[0]\.(type|tags|group|variant|language|notes|setup|context|steps\[\d+]\.(?:input|reply|expected\.\w+))/;

/** Problems that point to a whole step: the field that shows each, and its wording in a form. */
const STEP_PROBLEMS = new Map<string, { field: string; words?: MessageCode }>([
  ['scores.problems.nothing-to-check', { field: '.criteria', words: 'portalTestSets.editor.nothing-to-check' }],
  ['scores.problems.after-pause', { field: '.criteria' }],
  ['input.input-or-reply', { field: '.input', words: 'input.required' }],
  ['input.one-reply', { field: '', words: 'input.required' }],
]);

/** The server's error for the field at a path such as `steps[0].expected.pattern`, or an empty text. */
export type FaultAt = (path: string) => string;

export function useFaults(error: unknown): FaultAt {
  const text = useText();
  const language = useLanguage();
  const reasons = problemOf(error)?.reasons ?? [];
  const sentenceOf = (reason: Reason): string => {
    const words = STEP_PROBLEMS.get(reason.code)?.words;
    return words ? text(words) : partsOf(language, reason).sentence;
  };
  return (path) => [...new Set(reasons.filter((reason) => fieldOf(reason) === path).map(sentenceOf))].join(' ');
}

export function CaseRefusal({ error }: { error: unknown }): ReactNode {
  const text = useText();
  const reasons = problemOf(error)?.reasons ?? [];
  if (!reasons.some(fieldOf)) return <ProblemAlert error={error} />;
  return (
    <Alert data-color="danger" role="alert">
      <p>{text('portalTestSets.editor.refused')}</p>
      <Reasons reasons={reasons.filter((reason) => !fieldOf(reason))} />
    </Alert>
  );
}

function fieldOf({ code, at: { path = '' } = {} }: Reason): string | undefined {
  return FIELD.exec(path + (STEP_PROBLEMS.get(code)?.field ?? ''))?.[1];
}
