import { createContext, use } from 'react';
import type { Permission, SessionView } from '#contracts';
import { useText } from './text.ts';

export const SessionContext = createContext<SessionView | undefined>(undefined);

export function useSession(): SessionView {
  const session = use(SessionContext);
  if (!session) throw new Error('There is no session before sign-in.');
  return session;
}

export function useMay(): (permission: Permission) => boolean {
  const { permissions } = useSession();
  return (permission) => permissions.includes(permission);
}

/** That the user lacks the permission, in words. Nothing where they have it. */
export function useLacking(permission: Permission | undefined): string | undefined {
  const text = useText();
  const may = useMay();
  if (!permission || may(permission)) return undefined;
  return text('portal.needs-permission', { permission: text(`portal.permission.${permission}`) });
}
