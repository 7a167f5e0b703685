import type { IncomingMessage, ServerResponse } from 'node:http';
import { Permission } from '#contracts';
import { inEveryLanguage } from '#i18n';
import type { Access } from '#platform';

const COOKIE = 'etterprov-demo-role';
const SWITCH_PATH = '/demo/roles/';

export const PUBLISHER: Access = { tenant: 'tindvik', actor: 'Publiseringsansvarlig', permissions: Permission.options };

const ROLES = {
  publisher: PUBLISHER,
  staff: { tenant: 'tindvik', actor: 'Fagperson', permissions: ['view', 'run', 'manage', 'review', 'view-live'] },
  auditor: { tenant: 'tindvik', actor: 'Revisor', permissions: ['view', 'view-holdout', 'view-usage', 'audit'] },
  'other-agency': { ...PUBLISHER, tenant: 'nabovik' },
} satisfies Record<string, Access>;

const NAMES = Object.keys(ROLES) as (keyof typeof ROLES)[];

/** Trusts the role in the visitor's cookie, which is safe only for a demo on loopback. */
export function accessByRole({ headers }: Pick<IncomingMessage, 'headers'>, isJudgeSimulated: boolean): Access {
  const chosen = NAMES.find((name) => headers.cookie?.split(/; */).includes(`${COOKIE}=${name}`)) ?? 'publisher';
  return {
    ...ROLES[chosen],
    notice: inEveryLanguage(isJudgeSimulated ? 'demo.notice-simulated' : 'demo.notice'),
    accounts: NAMES.map((name) => ({
      label: inEveryLanguage(`demo.role.${name}`),
      url: SWITCH_PATH + name,
      current: name === chosen,
    })),
  };
}

export function switchRole({ url }: IncomingMessage, response: ServerResponse, next: () => void): void {
  const name = NAMES.find((each) => url === SWITCH_PATH + each);
  if (name)
    response
      .writeHead(303, { 'Set-Cookie': `${COOKIE}=${name}; Path=/; HttpOnly; SameSite=Strict`, Location: '/' })
      .end();
  else next();
}
