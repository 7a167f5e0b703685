import { useMay } from '../shared/session.ts';

/** Each part of the portal, the first parts of the paths that belong to it, and the permissions of which it needs one. */
const PARTS = [
  ['services', ['services', 'new-service'], ['view']],
  ['testSets', ['test-sets', 'rubrics', 'new-rubric'], ['view']],
  ['evaluations', ['evaluations', 'runs'], ['view']],
  ['reviews', ['reviews'], ['review']],
  ['judges', ['judges'], ['view']],
  ['models', ['models', 'matrices', 'model-checks'], ['view', 'operate']],
  ['usage', ['usage'], ['view-usage']],
  ['audit', ['audit', 'retention'], ['audit']],
] as const;

/** The parts that the user may open, in the menu's order. The first is their start page. */
export function useParts(): (typeof PARTS)[number][] {
  const may = useMay();
  return PARTS.filter(([, , needs]) => needs.some(may));
}
