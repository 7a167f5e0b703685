import assert from 'node:assert/strict';
import { text } from 'node:stream/consumers';
import { ModulesContainer } from '@nestjs/core';
import { type BodyOf, type ParamNames, type QueryOf, type ReplyOf, type RouteKey, ROUTES } from '#contracts';
import type { ExportedFile } from '#formats';
import type { Tenant } from '../host.ts';

type Input<Key extends RouteKey> = Partial<Record<ParamNames<Key>, string>> & {
  query?: QueryOf<Key>;
  body?: BodyOf<Key, Buffer<ArrayBuffer>>;
};

/** A download is read to its end. */
export type Call = <Key extends RouteKey>(key: Key, input?: Input<Key>) => Promise<ReplyOf<Key>>;

/** What a path's `:names` stand for where a call leaves them out. */
export type Ids = Record<string, string>;

interface Routed {
  handlers?: Record<string, (caller: Tenant['caller'], input: object) => unknown>;
}

/** Calls the injected service behind each route, as a host does. */
export function byService({ host, caller }: Tenant, ids: Ids): Call {
  const controllers = [...host.get(ModulesContainer).values()].flatMap((module) => [...module.controllers.values()]);
  const handlers = new Map(controllers.flatMap(({ instance }) => Object.entries((instance as Routed).handlers ?? {})));
  return async (key, input) => {
    const handler = handlers.get(key);
    assert.ok(handler, `Only HTTP reaches ${key}.`);
    const reply = await handler(caller, { query: {}, ...ids, ...input });
    return ('formats' in ROUTES[key] ? text((reply as ExportedFile).body) : reply) as never;
  };
}

export function byHttp({ api }: Tenant, ids: Ids): Call {
  return async (key, input) => {
    const { query, body, ...given } = (input ?? {}) as { query?: Ids; body?: object };
    const values: Ids = { ...ids, ...given };
    const [method, pattern = ''] = key.split(' ');
    const path = `${pattern.replaceAll(/:(\w+)/g, (_, name: string) => values[name] ?? '')}?${new URLSearchParams(query).toString()}`;
    if (body) return api.send(path, Buffer.isBuffer(body) ? body.toString() : body, method);
    const response = await api.fetch(path, { method });
    return ('formats' in ROUTES[key] ? response.text() : response.json()) as never;
  };
}
