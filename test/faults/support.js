import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:net';
import { setTimeout } from 'node:timers/promises';

/** Each name has a stream of its own, so that timing in one part does not change the choices of another. */
export function randomFor(seed, name) {
  let drawn = 0;
  const next = () => createHash('sha256').update(`${seed} ${name} ${drawn++}`).digest().readUInt32BE() / 2 ** 32;
  return {
    between: (low, high) => low + Math.floor(next() * (high - low + 1)),
    pick: (items) => items[Math.floor(next() * items.length)],
    chance: (share) => next() < share,
    shuffled: (items) =>
      items
        .map((item) => [next(), item])
        .toSorted(([a], [b]) => a - b)
        .map(([, item]) => item),
  };
}

/** Gives the first truthy result of `look`. The limit only ends a hang. */
export async function until(what, look, seconds = 180) {
  for (const deadline = Date.now() + seconds * 1000; Date.now() < deadline; await setTimeout(100)) {
    const found = await look();
    if (found) return found;
  }
  throw new Error(`Waited ${seconds} seconds in vain for ${what}.`);
}

export async function freePort() {
  const server = createServer();
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const { port } = server.address();
  await once(server.close(), 'close');
  return port;
}

export const sum = (items, valueOf) => items.reduce((total, item) => total + valueOf(item), 0);

export function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}
