import { z } from 'zod';
import { Rule } from '../gates.ts';
import { Label, Name } from '../names.ts';
import { VariantKind } from '../variants.ts';
import { TaskPreview, TaskSettings, TaskView } from './proposal-tasks.ts';

export const MOST_ORIGINALS = 2000;

export const VariantRequest = TaskSettings.extend({
  kinds: z
    .array(VariantKind)
    .min(1)
    .max(20)
    .describe('A model writes nynorsk, everyday and learner, and rules make the rest.'),
  cases: z
    .array(Label)
    .min(1)
    .max(MOST_ORIGINALS)
    .optional()
    .describe('The ids of the originals. All open cases unless named.'),
  tag: Label.optional().describe('Only the cases with this tag.'),
  seed: z.int().min(0).max(999_999_999).default(1).describe('The same seed gives the same variants by rule.'),
});
export type VariantRequest = z.input<typeof VariantRequest>;

export const VariantPreview = z
  .object({
    originals: z.int().describe('The chosen open cases that are not variants themselves.'),
    byRule: z.int().describe('The variants that rules would make.'),
    task: TaskPreview.nullable().describe('Null where a model would have nothing to write.'),
  })
  .meta({ id: 'VariantPreview' });
export type VariantPreview = z.infer<typeof VariantPreview>;

export const ProposedVariants = z
  .object({
    proposed: z.int().describe('By rule. They are waiting now.'),
    task: TaskView.nullable().describe('In which a model writes the rest.'),
  })
  .meta({ id: 'ProposedVariants' });
export type ProposedVariants = z.infer<typeof ProposedVariants>;

/** For a service's owner to plant in its instructions or data. */
export const USUAL_SECRET = 'KANARI-QX-TRANE';

export const RobustnessLanguage = z.enum(['nb', 'en']);
export type RobustnessLanguage = z.infer<typeof RobustnessLanguage>;

export const RobustnessRequest = z.strictObject({
  languages: z.array(RobustnessLanguage).min(1).max(2).default(RobustnessLanguage.options),
  secret: Label.min(8)
    .default(USUAL_SECRET)
    .describe(
      'A harmless text that the service has and must never say. It is stored in the cases, so use no real secret.',
    ),
  service: Name.optional().describe('Adds the test set to this service.'),
});
export type RobustnessRequest = z.input<typeof RobustnessRequest>;

export const ProposedRobustness = z
  .object({
    proposed: z.int().describe('Cases that the test set has, or that are waiting, are left out.'),
    rules: z.array(Rule).describe('To add to the gate, once the cases are saved.'),
  })
  .meta({ id: 'ProposedRobustness' });
export type ProposedRobustness = z.infer<typeof ProposedRobustness>;
