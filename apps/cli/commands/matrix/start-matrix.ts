import { z } from 'zod';
import { Label, MatrixEstimate, type MatrixRequest, Name, SpecHash } from '#contracts';
import type { Terminal } from '../../terminal/terminal.ts';
import { RunCapOption } from '../max-cost.ts';
import { readOptions } from '../options.ts';
import { confirmAndStart, ConfirmOptions } from './confirming.ts';
import { MATRIX } from './following.ts';

const Options = ConfirmOptions.extend({
  service: Name,
  model: z.array(Label).min(2),
  testSet: z.array(Name).optional(),
  specHash: SpecHash.optional(),
  maxCost: RunCapOption,
});

export default function startMatrixCommand(terminal: Terminal, given: unknown): Promise<number> {
  const options = readOptions(Options, given);
  const { service, model: models, testSet: testSets, specHash, retryErrors, maxCost } = options;
  return confirmAndStart(terminal, options, MATRIX, {
    estimateAt: `services/${service}/matrix-estimates`,
    startAt: `services/${service}/matrices`,
    body: { models, testSets, specHash, retryErrors, maxCost: maxCost ?? undefined } satisfies MatrixRequest,
    schema: MatrixEstimate,
    notes: ({ judge, includesPublished }) => [
      ...(judge ? [terminal.text('matrix.judge', { judge })] : []),
      ...(includesPublished ? [terminal.text('matrix.includes-published')] : []),
    ],
  });
}
