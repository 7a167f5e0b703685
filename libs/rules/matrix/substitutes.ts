import { type KnownModels, lineageOf, servedLineage } from '../judges/lineage.ts';

interface Answered {
  requested: string;
  served: string;
}

/**
 * The models that answered in a compared model's place: an undeclared fallback, or a gateway's own choice. Providers
 * add dates to ids, so a served id is a stranger only if it is another configured model's, or of another family.
 */
export function substitutesFor(
  model: string,
  declared: string[],
  answeredBy: Answered[],
  known: KnownModels,
): string[] {
  const idOf = (name: string): string => known[name]?.id ?? name;
  const isOwn = ({ requested }: Answered): boolean => requested === model || requested === idOf(model);
  const configuredAs = (served: string): string | undefined =>
    Object.keys(known)
      .map(idOf)
      .find((id) => served.startsWith(id) && /^([-@]\d{4}[-\d]*)?$/.test(served.slice(id.length)));
  const isStranger = (served: string): boolean => {
    if (served === idOf(model)) return false;
    const [own, other] = [lineageOf(model, known).families, servedLineage(model, served, known).families];
    const isOtherFamily = own.length > 0 && other.length > 0 && !other.some((family) => own.includes(family));
    return isOtherFamily || (configuredAs(served) ?? idOf(model)) !== idOf(model);
  };
  const wasAsked = answeredBy.some(isOwn);
  const isDeclared = ({ requested }: Answered): boolean =>
    declared.some((name) => name === requested || idOf(name) === requested);
  const strangers = answeredBy.filter((each) =>
    isOwn(each) ? isStranger(each.served) : !wasAsked || !isDeclared(each),
  );
  return [...new Set(strangers.map(({ served }) => served))];
}
