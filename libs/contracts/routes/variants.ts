import {
  ProposedRobustness,
  ProposedVariants,
  RobustnessRequest,
  VariantPreview,
  VariantRequest,
} from '../api/variant-requests.ts';
import type { RouteGroup } from './route.ts';

export const VARIANT_ROUTES = {
  name: 'Variants',
  tag: 'Proposals',
  routes: {
    'POST /test-sets/:testSet/variant-previews': {
      id: 'preview',
      summary: 'See what proposing variants would give and cost',
      needs: 'view',
      onlyAsks: true,
      body: VariantRequest,
      reply: VariantPreview,
    },
    'POST /test-sets/:testSet/variants': {
      id: 'propose',
      summary: 'Propose variants of open cases, by rule at once and by a model in a task',
      needs: 'manage',
      body: VariantRequest,
      reply: ProposedVariants,
    },
    'POST /test-sets/:testSet/robustness': {
      id: 'robustness',
      summary: 'Propose the built-in robustness cases, also for a test set that does not exist yet',
      needs: 'manage',
      body: RobustnessRequest,
      reply: ProposedRobustness,
    },
  },
} satisfies RouteGroup;
