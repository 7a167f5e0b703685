import type { ReactNode } from 'react';
import { Link } from 'react-router';

interface Props<Tab> {
  label: string;
  tabs: readonly Tab[];
  open: Tab | undefined;
  linkTo: (tab: Tab) => string;
  nameOf: (tab: Tab) => string;
}

export function TabLinks<Tab extends string>({ label, tabs, open, linkTo, nameOf }: Props<Tab>): ReactNode {
  return (
    <nav className="tab-links" aria-label={label}>
      {tabs.map((tab) => (
        <Link key={tab} to={linkTo(tab)} aria-current={tab === open}>
          {nameOf(tab)}
        </Link>
      ))}
    </nav>
  );
}
