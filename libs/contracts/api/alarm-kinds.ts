import { z } from 'zod';

export const AlarmKind = z.enum(['tests-fell', 'model-changed', 'could-not-run', 'live-fell']);
export type AlarmKind = z.infer<typeof AlarmKind>;
