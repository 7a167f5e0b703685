import type { TraceView } from '#contracts';
import { sourceIds, summariseUsage } from '#rules';
import { type Caller, may, reasonFor } from '../../access/index.ts';
import type { AttemptRow } from './attempt-rows.ts';

export function traceView(caller: Caller, { answer, texts }: AttemptRow): TraceView {
  const { answers = [], trace = [] } = answer ?? texts?.unfinished ?? {};
  let steps = 0;
  const phases = trace.map(({ phase, ms, calls = [], tools: made, error }): TraceView['phases'][number] => {
    const step = phase ? undefined : ++steps;
    const answered = (step && answers[step - 1]) || {};
    const { tools = made, reasoning } = answered;
    const modelCalls = calls.map(({ servedModel = null, ms, ...line }) => ({
      model: line.model,
      servedModel,
      ms,
      ...(may(caller, 'view-usage') && { usage: summariseUsage([line]) }),
    }));
    return {
      phase: phase ?? 'step',
      step,
      ms,
      modelCalls,
      tools,
      sources: sourceIds(answered),
      reasoning,
      error: error && reasonFor(caller, error),
    };
  });
  return { phases };
}
