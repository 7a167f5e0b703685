import { Injectable, Module } from '@nestjs/common';
import {
  type Answer,
  RegisterServiceKind,
  type ServiceDescription,
  type ServiceKind,
  type ServiceRequest,
  type Task,
} from 'etterprov';
import { z } from 'zod';
import { addressAgent } from './agent.ts';

type Resident = ReturnType<typeof addressAgent.setup>;

/** The agent inside a Nest host. Its spec is `{ kind: 'address-agent' }`. */
@RegisterServiceKind()
@Injectable()
class AddressAgentKind implements ServiceKind<object, Resident> {
  readonly name = 'address-agent';
  readonly spec = z.strictObject({});

  describe(): ServiceDescription {
    return { models: [], revisions: { code: addressAgent.revision } };
  }

  setup(_spec: object, parameters: Record<string, unknown>, task: Task): Resident {
    return addressAgent.setup(parameters, task);
  }

  invoke(_spec: object, request: ServiceRequest, task: Task<Resident>): Answer {
    return addressAgent.invoke(request, task);
  }

  cleanup(_spec: object, parameters: Record<string, unknown>, task: Task): void {
    addressAgent.cleanup(parameters, task);
  }
}

@Module({ providers: [AddressAgentKind] })
export class AddressAgentModule {}
