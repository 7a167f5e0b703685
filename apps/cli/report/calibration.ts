import type { CalibratedJudge, Calibration } from '#contracts';
import { describeCalibration } from '#rules';
import type { Terminal } from '../terminal/terminal.ts';

/** A line for each judge, and for each rubric that it scores: its status, and the grounds for it. */
export function calibrationLines(terminal: Terminal, judges: CalibratedJudge[]): string[] {
  return judges.flatMap((judge) => {
    const { model, simulated, calibration } = judge;
    const name = simulated ? terminal.text('exports.simulated', { model }) : model;
    return [
      terminal.text('review.judge-line', { model: name, ...inWords(terminal, calibration) }),
      ...rubricLines(terminal, judge),
    ];
  });
}

export function rubricLines(terminal: Terminal, { rubrics = [] }: CalibratedJudge): string[] {
  return rubrics.map(({ rubric, calibration }) =>
    terminal.text('cli.rubrics.calibration', { rubric, ...inWords(terminal, calibration) }),
  );
}

function inWords(terminal: Terminal, calibration: Calibration): { status: string; summary: string } {
  return {
    status: terminal.text(`gates.calibration-status.${calibration.status}`),
    summary: terminal.explain(describeCalibration(calibration)),
  };
}
