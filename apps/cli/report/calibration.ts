import type { CalibratedJudge } from '#contracts';
import { describeCalibration } from '#rules';
import type { Terminal } from '../terminal/terminal.ts';

/** A line for each judge: its status, and the grounds for it. */
export function calibrationLines(terminal: Terminal, judges: CalibratedJudge[]): string[] {
  return judges.map(({ model, simulated, calibration }) =>
    terminal.text('review.judge-line', {
      model: simulated ? terminal.text('exports.simulated', { model }) : model,
      status: terminal.text(`gates.calibration-status.${calibration.status}`),
      summary: terminal.explain(describeCalibration(calibration)),
    }),
  );
}
