import { Checkbox } from '@digdir/designsystemet-react';
import type { ReactNode } from 'react';
import type { NewEvaluation } from '#contracts';
import { describeSaving } from '#rules';
import { useForecast, useRead } from '../../shared/api/hooks.ts';
import { useMay } from '../../shared/session.ts';
import { useUrlState } from '../../shared/state/url-state.ts';
import { useLanguage, useText } from '../../shared/text.ts';
import { countOf, type SetChoice } from './selection.ts';

/** It is offered where only whole test sets are chosen, and one has been edited since the spec was last run on it. */
export function useOnlyChanged(
  subject: { service: string; specHash: string },
  environment: string,
  chosen: SetChoice[],
): { isOffered: boolean; onlyChanged?: true } {
  const isTicked = useUrlState().get('onlyChanged') === 'true';
  const { items = [] } = useRead('/eval-runs', { ...subject, state: 'completed', limit: 100 }).data ?? {};
  const isEdited = ({ testSet, version }: SetChoice): boolean => {
    const last = items.find((run) => run.testSet === testSet && run.environment === environment && run.wholeTestSet);
    return last !== undefined && last.provenance.testSetVersion < version;
  };
  const isOffered = chosen.every((set) => countOf(set) === set.cases) && (isTicked || chosen.some(isEdited));
  return { isOffered, onlyChanged: (isOffered && isTicked) || undefined };
}

interface Props {
  service: string;
  body: NewEvaluation;
}

export function OnlyChanged(props: Props): ReactNode {
  const text = useText();
  const url = useUrlState();
  const maySeeSaving = useMay()('view-usage');
  return (
    <Checkbox
      label={text('reuse.offer')}
      description={
        <>
          {text('reuse.offer-hint')} {maySeeSaving && <Saving {...props} />}
        </>
      }
      checked={props.body.onlyChanged ?? false}
      onChange={({ target }) => url.set({ onlyChanged: target.checked || undefined }, { replace: true })}
    />
  );
}

function Saving({ service, body }: Props): ReactNode {
  const language = useLanguage();
  const { data } = useForecast('/services/:service/estimates', { service }, { ...body, onlyChanged: true });
  return data && <strong>{describeSaving(language, data).join(' ')}</strong>;
}
