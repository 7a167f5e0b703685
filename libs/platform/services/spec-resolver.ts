import { Injectable, type OnModuleInit } from '@nestjs/common';
import { DiscoveryService } from '@nestjs/core';
import canonicalize from 'canonicalize';
import { check, EtterprovError, type JsonObject } from '#contracts';
import type { Message } from '#i18n';
import { problemsWithForm } from '#rules';
import { detailOf, withDeadline } from '../capabilities/index.ts';
import { ModelPolicy, Models, ReleasedModels } from '../model-policy/index.ts';
import { discoverByName, sha256 } from '../setup/index.ts';
import { asCurrentTask } from './current-task.ts';
import { ModelKind } from './model-kind.ts';
import {
  RegisterServiceKind,
  type ServiceDescription,
  type ServiceKind,
  type ServiceRequest,
  type Task,
} from './service-kind.ts';

const DESCRIBE_SECONDS = 10;

/** A spec as it would behave today. */
export interface ResolvedSpec {
  written: JsonObject;
  /** The document that the hash is taken of. */
  hashed: JsonObject;
  hash: string;
  /** Why it cannot run. */
  problems: Message[];
  /** Its models that await release. It can run with those, but not be published. */
  unreleased: string[];
  /** Absent where the spec does not fit its kind, or its kind fails on it. */
  service?: Service;
}

/** A kind, bound to one spec. */
export interface Service extends ServiceDescription {
  setup?: (parameters: JsonObject, task: Task) => Promise<unknown>;
  invoke: (request: ServiceRequest, task: Task) => Promise<unknown>;
  cleanup?: (parameters: JsonObject, task: Task) => Promise<unknown>;
  probe?: (task: Task<undefined>) => Promise<unknown>;
  within: typeof asCurrentTask;
}

@Injectable()
export class SpecResolver implements OnModuleInit {
  private kinds = new Map<string, ServiceKind>();

  constructor(
    private readonly discovery: DiscoveryService,
    private readonly models: Models,
    private readonly policy: ModelPolicy,
    private readonly released: ReleasedModels,
  ) {}

  onModuleInit(): void {
    this.kinds = discoverByName(this.discovery, RegisterServiceKind);
  }

  allKinds(): ServiceKind[] {
    return [...this.kinds.values()];
  }

  async resolve(tenant: string, written: JsonObject): Promise<ResolvedSpec> {
    // What publishing stamps decides no behaviour, so a draft and the version made from it have one hash.
    const { kind: name = 'model', riskConfirmation: _stamp, ...fields } = written;
    const kind = typeof name === 'string' ? this.kinds.get(name) : undefined;
    const spec = kind && check(kind.spec, fields);
    const unusable = (problems: Message[]): ResolvedSpec => ({
      written,
      problems,
      unreleased: [],
      ...withHash({ kind: name, spec: fields }),
    });
    if (!kind || !spec) return unusable([this.unknownKind(name)]);
    if (!spec.ok) return unusable(spec.reasons);

    let description: ServiceDescription;
    try {
      description = await withDeadline(DESCRIBE_SECONDS, new AbortController().signal, () =>
        kind.describe(spec.value, tenant),
      );
    } catch (error) {
      return unusable([{ code: 'services.not-described', params: { detail: detailOf(error) } }]);
    }
    const { models, revisions, texts, form = { type: 'text' }, problems = [] } = description;
    const resolvedModels = models.map((model) => ({ name: model, ...this.models.client.resolve(model) }));
    return {
      written,
      ...withHash({ kind: name, spec: spec.value, models: resolvedModels, revisions, texts, form }),
      problems: [...problems.map(asMessage), ...problemsWithForm(form), ...this.policy.problemsWith(tenant, models)],
      unreleased: await this.released.awaited(models),
      service: { ...description, ...bind(kind, spec.value) },
    };
  }

  /** Nothing unless its kind can swap a model, and then declares the new one and no longer the old. */
  async withModel(
    tenant: string,
    { written }: ResolvedSpec,
    model: string,
    inPlaceOf: string,
  ): Promise<ResolvedSpec | undefined> {
    const { kind: name, riskConfirmation: _stamp, ...fields } = written;
    const kind = this.kinds.get(typeof name === 'string' ? name : 'model');
    let swapped: unknown;
    try {
      swapped = kind?.withModel?.(kind.spec.parse(fields), model, inPlaceOf);
    } catch {
      return undefined;
    }
    const spec = swapped
      ? await this.resolve(tenant, { ...(name !== undefined && { kind: name }), ...swapped })
      : undefined;
    const declared = spec?.service?.models ?? [];
    return declared.includes(model) && (model === inPlaceOf || !declared.includes(inPlaceOf)) ? spec : undefined;
  }

  private unknownKind(name: unknown): Message {
    const params = { kind: JSON.stringify(name), kinds: [...this.kinds.keys()].join(', ') };
    return { code: 'services.unknown-kind', params, at: { path: 'kind' } };
  }
}

/** Why no result can make a spec fit to publish. */
export function obstaclesTo({ problems, unreleased }: ResolvedSpec): Message[] {
  return [...problems, ...unreleased.map((model): Message => ({ code: 'matrix.awaiting-release', params: { model } }))];
}

function bind(kind: ServiceKind, spec: unknown): Omit<Service, keyof ServiceDescription> {
  return {
    setup: kind.setup && (async (parameters, task) => kind.setup?.(spec, parameters, task as Task<undefined>)),
    invoke: async (request, task) => kind.invoke(spec, request, task),
    cleanup: kind.cleanup && (async (parameters, task) => kind.cleanup?.(spec, parameters, task)),
    probe: kind.probe && (async (task) => kind.probe?.(spec, task)),
    // Before Node 24, keeping track of the current task slows every promise, and the built-in kind has no use for it.
    within: kind instanceof ModelKind ? (_task, _scope, work) => work() : asCurrentTask,
  };
}

function withHash(hashed: JsonObject): Pick<ResolvedSpec, 'hashed' | 'hash'> {
  try {
    return { hashed, hash: sha256(canonicalize(hashed) as string) };
  } catch {
    throw new EtterprovError('invalid-spec', {}, [{ code: 'services.not-hashable' }]);
  }
}

function asMessage(problem: string | Message): Message {
  return typeof problem === 'string' ? { code: 'input.custom', params: { text: problem } } : problem;
}
