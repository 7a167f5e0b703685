// These whole imports also tell knip what is public, so that it can report every other export that nothing uses.
import { execFileSync } from 'node:child_process';
import * as platform from '#platform';
import * as testing from '#testing';
import * as remote from '../../libs/remote/index.ts';
import * as statistics from '../../libs/rules/statistics/index.ts';

test.each([
  ['etterprov', Object.keys(platform)],
  ['etterprov/remote', Object.keys(remote)],
  ['etterprov/testing', Object.keys(testing)],
  ['etterprov/statistics', Object.keys(statistics)],
])('the built %s exports what its source does', (name, names) => {
  const script = 'console.log(JSON.stringify(Object.keys(await import(process.argv[1]))))';
  const built = execFileSync(process.execPath, ['--input-type=module', '--eval', script, name], { encoding: 'utf8' });
  expect(new Set(JSON.parse(built))).toEqual(new Set(names));
});
