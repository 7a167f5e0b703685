import { isBuiltin } from 'node:module';
import { posix } from 'node:path';
import { importsOf, mayReadEnvironment } from './scanning.ts';

const PURE = ['i18n', 'libs/contracts', 'libs/rules'];
const BELOW_PLATFORM = [...PURE, 'libs/formats', 'libs/models', 'libs/database'];
const BELOW_APPS = [...BELOW_PLATFORM, 'libs/platform', 'libs/testing'];

/** Each part of the package, and the parts that it may import. */
const MAY_IMPORT = {
  i18n: [],
  migrations: [],
  'libs/contracts': ['i18n'],
  'libs/rules': ['i18n', 'libs/contracts'],
  'libs/formats': PURE,
  'libs/models': PURE,
  'libs/remote': ['libs/contracts'],
  'libs/database': [...PURE, 'migrations'],
  'libs/platform': BELOW_PLATFORM,
  'libs/testing': [...BELOW_PLATFORM, 'libs/platform'],
  'apps/server': BELOW_APPS,
  'apps/cli': [...BELOW_APPS, 'apps/server'],
  'apps/portal': PURE,
};

/** The folders of libs/platform. A later one imports earlier ones only. */
const FEATURES = [
  'setup',
  'access',
  'jobs',
  'http',
  'audit',
  'events',
  'webhooks',
  'telemetry',
  'model-policy',
  'capabilities',
  'services',
  'rubrics',
  'test-sets',
  'judging',
  'runs',
  'spending',
  'proposals',
  'documents',
  'variants',
  'comparisons',
  'review',
  'gates',
  'listings',
  'provenance',
  'evidence',
  'optimiser',
  'matrix',
  'watching',
  'period-reports',
  'exports',
  'retention',
  'portal',
];

const SDK = /^(openai|@anthropic-ai\/sdk)(\/|$)/;

/** The rules that a source file breaks. Its path is from the package's root, and `subpaths` is package.json's `imports`. */
export function faultsOf(path, text, subpaths) {
  const part = partOf(path);
  if (!Object.hasOwn(MAY_IMPORT, part)) return [`${part} has no place in the order of libraries`];
  const feature = featureOf(path);
  if (feature && !FEATURES.includes(feature)) return [`${feature} has no place in the order of features`];

  const faults = importsOf(text, path).map((name) => {
    if (name.startsWith('#')) return libraryFault(part, subpaths[name]?.['etterprov-source']);
    if (name.startsWith('.')) return fileFault(path, posix.join(posix.dirname(path), name));
    return packageFault(part, name);
  });
  if (!part.startsWith('apps/') && mayReadEnvironment(text)) faults.push('a library reads no environment variable');
  return faults.filter(Boolean);
}

/** A subpath with no source, such as `#package`, is no library. */
function libraryFault(part, source) {
  if (!source) return undefined;
  const target = posix.normalize(source);
  const library = partOf(target);
  if (library === part && target !== `${library}/index.ts`) return undefined;
  if (!MAY_IMPORT[part].includes(library)) return `${part} may not import ${library}`;
  return target === `${library}/index.ts` ? undefined : `${library} is imported only through its index`;
}

function fileFault(path, target) {
  if (partOf(target) !== partOf(path)) return `${partOf(target)} is imported only by its # name`;
  const [own, other] = [featureOf(path), featureOf(target)];
  if (own === other) return undefined;
  // The files at the top of libs/platform put the features together, so they stand above them all.
  if (!other || (own && FEATURES.indexOf(other) > FEATURES.indexOf(own)))
    return `${own} may not import ${other ?? target}`;
  return target === `libs/platform/${other}/index.ts` ? undefined : `${other} is imported only through its index`;
}

function packageFault(part, name) {
  if (SDK.test(name) && part !== 'libs/models') return `only libs/models imports ${name}`;
  if (isBuiltin(name) && PURE.includes(part)) return `${part} runs in a browser too, and may not import ${name}`;
  return /^etterprov(\/|$)/.test(name) ? 'the package does not import itself by name' : undefined;
}

function partOf(path) {
  return /^((apps|libs)\/)?[^/]+/.exec(path)[0];
}

function featureOf(path) {
  return /^libs\/platform\/([^/]+)\//.exec(path)?.[1];
}
