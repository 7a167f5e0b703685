import type { ReactNode } from 'react';
import type { RubricVersion } from '#contracts';
import { useUrlState } from '../state/url-state.ts';
import { useText } from '../text.ts';
import { ChoiceField } from '../ui/choice-field.tsx';

/** Each rubric has labels of its own, and the address says whose are shown. */
export function TopicField({ rubrics = [] }: { rubrics?: RubricVersion[] }): ReactNode {
  const text = useText();
  const url = useUrlState();
  if (rubrics.length === 0) return null;
  return (
    <div className="prose">
      <ChoiceField
        label={text('portalRubrics.topic')}
        choices={[
          ['', text('portalRubrics.all-else')],
          ...rubrics.map(({ rubric }) => [rubric, text('scores.rubric.name', { name: rubric })] as const),
        ]}
        value={url.get('rubric') ?? ''}
        onChange={(rubric) => url.set({ rubric, answer: undefined })}
      />
    </div>
  );
}
