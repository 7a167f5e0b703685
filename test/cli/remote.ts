import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Permission } from '#platform';
import { scratchFolder } from '../support/databases.ts';
import { API_KEY, Command } from '../support/processes.ts';
import { useWorld } from '../support/world.ts';

/** One host for a file's tests, under a prefix, and the built command with a key to each test's tenant. */
export function useRemote(optionsFor = (settings) => settings) {
  const resolveAccess = ({ headers }) =>
    headers.authorization === `Bearer ${API_KEY}`
      ? { tenant: world.tenant, actor: 'ci', permissions: cli.permissions }
      : undefined;
  const world = useWorld((settings) => ({ ...optionsFor(settings), prefix: 'quality', resolveAccess }));
  const cli = {
    start: (args, env) =>
      new Command(args, { cwd: cli.folder, env: { ETTERPROV_URL: cli.url, ETTERPROV_API_KEY: API_KEY, ...env } }),
    run: (...args) => cli.start(args).ended,
    json: async (...args) => {
      const ended = await cli.run(...args, '--json');
      return { ...ended, value: JSON.parse(ended.stdout) };
    },
    api: async (path) => {
      const headers = { authorization: `Bearer ${API_KEY}` };
      return (await fetch(`${cli.url}/api/tenants/${world.tenant}/${path}`, { headers })).json();
    },
    link: (page) => `${cli.url}#/${world.tenant}/${page}`,
    write: (name, text) => writeFileSync(join(cli.folder, name), text),
    read: (name) => readFileSync(join(cli.folder, name), 'utf8'),
  };
  beforeEach(async () => {
    const url = `${await world.host.app.getUrl()}/quality`;
    Object.assign(cli, { url, folder: scratchFolder(), permissions: Permission.options });
  });
  return { world, cli };
}
