import {
  applyDecorators,
  Body,
  Controller,
  Delete,
  Dependencies,
  Get,
  Header,
  HttpCode,
  Param,
  Patch,
  Post,
  Put,
  Query,
  Req,
  SerializeOptions,
  Sse,
  StandardSchemaSerializerInterceptor,
  type Type,
  UseFilters,
  UseGuards,
  UseInterceptors,
} from '@nestjs/common';
import { ApiTags } from '@nestjs/swagger';
import { type Method, methodAndPath, type Route, type RouteGroup } from '#contracts';
import type { ExportedFile } from '#formats';
import type { Caller } from '../access/index.ts';
import { AccessGuard, CurrentCaller, Needs } from './access.guard.ts';
import { described, Documented } from './documenting.ts';
import { download } from './download.ts';
import type { Handlers } from './handlers.ts';
import { ProblemFilter } from './problem.filter.ts';
import { idempotencyKeyOf, Replayed, Replays } from './replays/replays.ts';
import { type UploadRequest, Uploads } from './uploads.ts';

const METHODS = { GET: Get, POST: Post, PUT: Put, PATCH: Patch, DELETE: Delete };

interface Instance {
  uploads: Uploads;
  handlers: Record<string, (caller: Caller, input: object) => unknown>;
}

const unrouted = new WeakMap<Type, RouteGroup>();

/** Decorating all the routes takes a tenth of a short command's time, so it waits until a module mounts them. */
export function withRoutes(type: Type): Type {
  const group = unrouted.get(type);
  if (!group) return type;
  unrouted.delete(type);
  for (const [key, route] of Object.entries(group.routes)) addRoute(type.prototype as object, group, key, route);
  return type;
}

/**
 * Makes the Nest controller for a group of routes. `create` gets the services in `inject`, and gives a handler for each
 * route. The controller brings its own guard, filter and serializer, so that nothing is global in the host.
 */
export function controller<Group extends RouteGroup, Services extends unknown[]>(
  group: Group,
  inject: { [Index in keyof Services]: Type<Services[Index]> },
  create: (...services: Services) => Handlers<keyof Group['routes']>,
): Type {
  @Controller('api')
  @UseGuards(AccessGuard)
  @UseFilters(ProblemFilter)
  // In this order, a reply is kept as it was sent.
  @UseInterceptors(Replays, StandardSchemaSerializerInterceptor)
  @ApiTags(group.tag)
  class GroupController {
    readonly handlers: object;

    constructor(
      readonly uploads: Uploads,
      ...services: Services
    ) {
      this.handlers = create(...services);
      // The compiler finds a handler that is missing, but not always one too many.
      const undeclared = Object.keys(this.handlers).find((key) => !(key in group.routes));
      if (undeclared) throw new Error(`${undeclared} is not declared among the routes of ${group.name}.`);
    }
  }
  Dependencies(Uploads, ...inject)(GroupController);
  unrouted.set(GroupController, group);
  return Object.defineProperty(GroupController, 'name', { value: `${group.name}Controller` });
}

function addRoute(prototype: object, group: RouteGroup, key: string, route: Route): void {
  const inputs = inputsOf(key, route);
  async function handle(this: Instance, caller: Caller, request: UploadRequest, ...given: unknown[]): Promise<unknown> {
    const reply = await this.handlers[key]?.(caller, {
      ...Object.fromEntries(inputs.map(([name], index) => [name, given[index]])),
      ...(route.body === 'file' && { body: await this.uploads.read(request) }),
      ...(route.keepsKey && { idempotencyKey: idempotencyKeyOf(request) }),
    });
    return 'formats' in route ? download(reply as ExportedFile) : reply;
  }
  // Swagger finds a method's parameters by its name.
  const descriptor = {
    value: Object.defineProperty(handle, 'name', { value: route.id }),
    writable: true,
    configurable: true,
  };
  Object.defineProperty(prototype, route.id, descriptor);

  // What the compiler does for a method that is written out: its types, and its parameters from the last to the first.
  const types = [Object, Object, ...inputs.map(([, , type]) => type)];
  Reflect.defineMetadata('design:paramtypes', types, prototype, route.id);
  const parameters = [CurrentCaller(), Req(), ...inputs.map(([, decorator]) => decorator)];
  for (const [index, decorate] of [...parameters.entries()].reverse()) decorate(prototype, route.id, index);

  const [method, path] = methodAndPath(key, route);
  const changes = method !== 'GET' && !route.onlyAsks;
  applyDecorators(
    Served(method, path, route),
    Needs(route.needs),
    Replayed(changes && !route.keepsKey),
    Documented(group, route, changes),
  )(prototype, route.id, descriptor);
}

function inputsOf(key: string, { query, body }: Route): [name: string, decorator: ParameterDecorator, type: Type][] {
  const inputs: ReturnType<typeof inputsOf> = [];
  for (const name of key.match(/(?<=:)\w+/g) ?? []) inputs.push([name, Param(name), String]);
  if (query) inputs.push(['query', Query({ schema: described(query) }), Object]);
  if (body && body !== 'file') inputs.push(['body', Body({ schema: described(body) }), Object]);
  return inputs;
}

function Served(method: Method, path: string, route: Route): MethodDecorator {
  return applyDecorators(
    'streams' in route ? Sse(path) : METHODS[method](path),
    HttpCode(route.status ?? 200),
    Header('Cache-Control', 'no-store'),
    'reply' in route ? SerializeOptions({ schema: route.reply }) : Header('X-Content-Type-Options', 'nosniff'),
  );
}
