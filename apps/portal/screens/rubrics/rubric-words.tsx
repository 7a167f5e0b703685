import type { ReactNode } from 'react';
import type { Rubric } from '#contracts';
import { explain } from '#i18n';
import { describeDemand } from '#rules';
import { useLanguage } from '../../shared/text.ts';
import '../run/run.css';

export function RubricWords({ rubric }: { rubric: Rubric }): ReactNode {
  const List = rubric.levels ? 'ol' : 'ul';
  return (
    <div className="stack tight">
      <p>{explain(useLanguage(), describeDemand(rubric))}</p>
      <List className="run-bullets verbatim">
        {(rubric.levels ?? rubric.criteria)?.map((words, index) => (
          <li key={index}>{words}</li>
        ))}
      </List>
    </div>
  );
}
