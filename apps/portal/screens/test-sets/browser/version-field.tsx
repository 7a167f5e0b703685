import type { ReactNode } from 'react';
import { formatTime } from '#i18n';
import { useRead } from '../../../shared/api/hooks.ts';
import { useLanguage, useText } from '../../../shared/text.ts';
import { ChoiceField } from '../../../shared/ui/choice-field.tsx';
import { useSetUrl } from '../set-url.ts';
import { useVersion } from './use-version.ts';

interface Props {
  testSet: string;
  label: string;
  newest: number;
  value: string;
  onChange: (version: string) => void;
}

/** Offers the main line's versions up to `newest`, and dates the recent ones. A branch's shows only while it is chosen. */
export function VersionField({ testSet, newest, ...field }: Props): ReactNode {
  const language = useLanguage();
  const { data } = useRead('/test-sets/:testSet/versions', { testSet, limit: 200 });
  const dates = new Map(
    data?.items.map(({ version, createdAt }) => [version, formatTime(language, createdAt, 'date')]),
  );
  const oldestDated = data?.items.at(-1)?.version ?? Infinity;
  const chosen = Number(field.value);
  const choices = [
    ...(chosen > newest ? [chosen] : []),
    ...Array.from({ length: newest }, (_, index) => newest - index),
  ]
    .filter((version) => dates.has(version) || version < oldestDated || version === chosen)
    .map(
      (version) =>
        [String(version), dates.has(version) ? `${version} (${dates.get(version)})` : String(version)] as const,
    );
  return <ChoiceField {...field} choices={choices} />;
}

export function ShownVersionField({ testSet }: { testSet: string }): ReactNode {
  const text = useText();
  const url = useSetUrl();
  const { latest = 0 } = useVersion(testSet);
  return (
    <VersionField
      testSet={testSet}
      label={text('portalTestSets.version')}
      newest={latest}
      value={url.values.version ?? String(latest)}
      onChange={(version) => url.set({ version: Number(version) === latest ? '' : version, from: '' })}
    />
  );
}
