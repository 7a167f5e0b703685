import type { ReactNode } from 'react';
import type { CalibratedJudge } from '#contracts';
import { usePageLink } from '../pages.ts';
import { useText } from '../text.ts';
import { CalibrationSummary } from '../ui/calibration.tsx';
import { Simulated } from '../ui/simulated.tsx';
import { TextLink } from '../ui/text-link.tsx';

export function JudgeLine({ judge }: { judge: CalibratedJudge }): ReactNode {
  const { id, model, simulated, calibration, rubrics = [] } = judge;
  const text = useText();
  const link = usePageLink();
  return (
    <div className="stack tight">
      <p className="row">
        <TextLink to={link('calibration', { judge: id })}>{text('portalReview.judge-named', { model })}</TextLink>
        {simulated && <Simulated />}
      </p>
      <div>
        {rubrics.length > 0 && <p className="small">{text('portalRubrics.all-else')}</p>}
        <CalibrationSummary calibration={calibration} />
      </div>
      {rubrics.map(({ rubric, calibration: onRubric }) => (
        <div key={rubric}>
          <TextLink className="small" to={link('calibration', { judge: id, rubric })}>
            {text('scores.rubric.name', { name: rubric })}
          </TextLink>
          <CalibrationSummary calibration={onRubric} />
        </div>
      ))}
    </div>
  );
}
