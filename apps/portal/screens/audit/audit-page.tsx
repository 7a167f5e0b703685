import type { ReactNode } from 'react';
import { usePageLink } from '../../shared/pages.ts';
import { useMay } from '../../shared/session.ts';
import { useText } from '../../shared/text.ts';
import { Page } from '../../shared/ui/page.tsx';
import { TabLinks } from '../../shared/ui/tab-links.tsx';

const TABS = ['audit', 'retention'] as const;

interface Props {
  tab: (typeof TABS)[number];
  lead: ReactNode;
  action?: ReactNode;
  children: ReactNode;
}

export function AuditPage({ tab, children, ...page }: Props): ReactNode {
  const text = useText();
  const link = usePageLink();
  const may = useMay();
  return (
    <Page title={text(`portalAudit.tab.${tab}`)} {...page}>
      {may('audit') && (
        <TabLinks
          label={text('portal.nav.audit')}
          tabs={TABS}
          open={tab}
          linkTo={link}
          nameOf={(each) => text(`portalAudit.tab.${each}`)}
        />
      )}
      {children}
    </Page>
  );
}
