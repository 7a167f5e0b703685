import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { usePageLink } from '../../shared/pages.ts';
import { useMay } from '../../shared/session.ts';
import { useText } from '../../shared/text.ts';
import { Page } from '../../shared/ui/page.tsx';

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
        <nav className="tab-links" aria-label={text('portal.nav.audit')}>
          {TABS.map((each) => (
            <Link key={each} to={link(each)} aria-current={each === tab}>
              {text(`portalAudit.tab.${each}`)}
            </Link>
          ))}
        </nav>
      )}
      {children}
    </Page>
  );
}
