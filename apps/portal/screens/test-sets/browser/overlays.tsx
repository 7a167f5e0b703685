import type { ReactNode } from 'react';
import { EraseCase } from '../../retention/erase-case.tsx';
import { MakeVariants } from '../../variants/make-variants.tsx';
import { CaseDrawer, NewCaseDrawer, NewVariantDrawer } from '../editor/case-drawer.tsx';
import { useSetUrl } from '../set-url.ts';
import { DefaultsDrawer } from './defaults.tsx';
import { HoldoutDialog } from './holdout.tsx';
import { useVersion } from './use-version.ts';

/** The drawers and dialogs on top of the browser. Render it after the test set's drawer, so that they open above. */
export function Overlays({ testSet }: { testSet: string }): ReactNode {
  const { case: id, do: task } = useSetUrl().values;
  const { latest, shown } = useVersion(testSet);
  if (!shown.data || latest === undefined) return null;
  if (task === 'add') return <NewCaseDrawer testSet={testSet} latest={latest} />;
  if (task === 'vary' && id) return <NewVariantDrawer key={id} testSet={testSet} id={id} latest={latest} />;
  if (task === 'variants') return <MakeVariants details={shown.data} />;
  if (task === 'holdout') return <HoldoutDialog details={shown.data} />;
  if (task === 'defaults') return <DefaultsDrawer details={shown.data} />;
  if (task === 'erase' && id) return <EraseCase key={id} testSet={testSet} id={id} version={shown.data.version} />;
  return id && <CaseDrawer key={id} testSet={testSet} id={id} version={shown.data.version} latest={latest} />;
}
