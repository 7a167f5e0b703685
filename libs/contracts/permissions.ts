import { z } from 'zod';

export const Permission = z.enum([
  'view',
  'run',
  'manage',
  'manage-gates',
  'publish',
  'override-gates',
  'review',
  'view-usage',
  'view-holdout',
  'report',
  'view-live',
  'audit',
  'operate',
]);
export type Permission = z.infer<typeof Permission>;
