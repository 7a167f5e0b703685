import { Fragment, type ReactNode } from 'react';
import type { Catalogue, JsonObject, VersionSummary } from '#contracts';
import { useRead } from '../../shared/api/hooks.ts';
import { asObject, asText, fieldLabel, kindOf, MODEL_KIND } from '../../shared/spec-form/specs.ts';
import { type Text, useText } from '../../shared/text.ts';
import { Loaded } from '../../shared/ui/loaded.tsx';
import { TextDiff } from '../../shared/ui/text-diff.tsx';

interface Props {
  spec: JsonObject;
  /** Without it, every field is shown as it is. */
  before?: JsonObject;
  /** What to say when no field differs. */
  ifSame?: string;
}

export function SpecFields({ spec, before, ifSame }: Props): ReactNode {
  const text = useText();
  const query = useRead('/catalogue', {});
  const [old, now] = [textsOf(text, before ?? spec), textsOf(text, spec)];
  const paths = [...new Set([...now.keys(), ...old.keys()])].filter(
    (path) => !before || old.get(path) !== now.get(path),
  );
  if (before && paths.length === 0) return <p className="subtle">{ifSame ?? text('portalQuality.draft.no-changes')}</p>;
  return (
    <Loaded query={query}>
      {(catalogue) => (
        <dl className="quality-facts">
          {paths.map((path) => (
            <Fragment key={path}>
              <dt>{labelIn(text, catalogue, spec, path)}</dt>
              <dd>
                <TextDiff before={old.get(path) ?? ''} after={now.get(path) ?? ''} />
              </dd>
            </Fragment>
          ))}
        </dl>
      )}
    </Loaded>
  );
}

interface ChangesProps {
  published: VersionSummary;
  spec: JsonObject;
  /** Absent while the spec is being edited. */
  specHash?: string;
}

export function ChangesFromPublished({ published, spec, specHash = published.specHash }: ChangesProps): ReactNode {
  const text = useText();
  const { service, version } = published;
  const query = useRead('/services/:service/versions/:version', { service, version });
  const ifSame = specHash === published.specHash ? undefined : text('portalQuality.draft.changed-behind');
  return <Loaded query={query}>{(old) => <SpecFields before={old.spec} spec={spec} ifSame={ifSame} />}</Loaded>;
}

export function labelIn(text: Text, catalogue: Catalogue, spec: JsonObject, path: string): string {
  const kind = kindOf(catalogue, spec);
  return path === 'kind' ? text('portalQuality.draft.kind') : kind ? fieldLabel(text, kind, path) : path;
}

/** Each field that has a value, as text. The built-in kind's parameters are fields of their own, as in the form. */
function textsOf(text: Text, spec: JsonObject): Map<string, string> {
  const inWords = (value: unknown): string =>
    typeof value === 'boolean' ? text(value ? 'exports.yes' : 'exports.no') : asText(value);
  const isModel = (spec.kind ?? MODEL_KIND) === MODEL_KIND;
  const fields = Object.entries(spec).flatMap(([name, value]): [string, unknown][] =>
    isModel && name === 'parameters'
      ? Object.entries(asObject(value)).map(([part, each]) => [`${name}.${part}`, each])
      : [[name, value]],
  );
  return new Map(
    fields
      .map(([path, value]) => [path, [value].flat().map(inWords).join('\n')] as const)
      .filter(([path, written]) => written !== '' && path !== 'riskConfirmation'),
  );
}
