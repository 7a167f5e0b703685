import { useParams } from 'react-router';
import { addressOf, type ParamsOf, type Query } from './address.ts';
import { useSession } from './session.ts';

/** Below `#/{tenant}`. The CLI prints links to some of these. */
export const PAGES = {
  services: '/services',
  newService: '/new-service',
  quality: '/services/:service',
  watch: '/services/:service/watch',
  start: '/services/:service/start',
  version: '/services/:service/versions/:version',
  testSets: '/test-sets',
  testSet: '/test-sets/:testSet',
  documents: '/test-sets/:testSet/documents',
  proposals: '/test-sets/:testSet/proposals',
  rubrics: '/rubrics',
  newRubric: '/new-rubric',
  rubric: '/rubrics/:rubric',
  evaluations: '/evaluations',
  evaluation: '/evaluations/:evaluation',
  run: '/runs/:run',
  provenance: '/runs/:run/provenance',
  verdict: '/runs/:run/verdict',
  reviews: '/reviews',
  review: '/runs/:run/review',
  judges: '/judges',
  calibration: '/judges/:judge/calibration',
  judge: '/judges/:judge',
  comparison: '/runs/:run/comparison',
  optimisation: '/optimisations/:optimisation',
  models: '/models',
  newMatrix: '/models/compare',
  newModelCheck: '/models/check',
  matrix: '/matrices/:matrix',
  modelCheck: '/model-checks/:check',
  usage: '/usage',
  audit: '/audit',
  retention: '/retention',
} as const;

type PageName = keyof typeof PAGES;
type PageLink = <Name extends PageName>(page: Name, values?: ParamsOf<(typeof PAGES)[Name]> & Query) => string;

/** `link('comparison', { run, baseline })` is an address for a link or for `navigate`. */
export function usePageLink(): PageLink {
  const { tenant } = useSession();
  return (page, values) => addressOf(`/:tenant${PAGES[page]}`, { ...values, tenant });
}

export function usePathParam(
  name:
    'service' | 'version' | 'testSet' | 'rubric' | 'evaluation' | 'run' | 'optimisation' | 'judge' | 'matrix' | 'check',
): string {
  const value = useParams()[name];
  if (value === undefined) throw new Error(`This page has no ${name} in its path.`);
  return value;
}
