import type { Answer, Capability, CapabilityRequest, CapabilityTask, ToolEvent } from 'etterprov/remote';

interface Resident {
  id: string;
}

/** Stands in for an agency's register: addresses by resident. */
export const register = new Map<string, string>();

/** Changes a resident's address once they have confirmed it. It follows rules, so that it runs without a model. */
export const addressAgent = {
  revision: '1',

  setup({ address = 'Storgata 1' }: { address?: unknown }, { attempt }: CapabilityTask): Resident {
    register.set(attempt, String(address));
    return { id: attempt };
  },

  invoke({ input, reply, history }: CapabilityRequest, { context: resident }: CapabilityTask<Resident>): Answer {
    if (!reply) return lookUp(resident, newAddressIn(input));
    const address = newAddressIn(history.at(-1)?.input);
    return reply.choice === 'Yes' && address ? change(resident, address) : { text: 'Nothing was changed.', tools: [] };
  },

  // The attempt's id finds the record even where the setup's reply was lost.
  cleanup(_parameters: unknown, { attempt }: CapabilityTask): void {
    register.delete(attempt);
  },
} satisfies Capability<Resident>;

function newAddressIn(input: CapabilityRequest['input']): string | undefined {
  return typeof input === 'string' ? /moved to ([^.]+)/.exec(input)?.[1] : undefined;
}

function lookUp({ id }: Resident, newAddress: string | undefined): Answer {
  const address = register.get(id);
  const tools: ToolEvent[] = [{ name: 'find_address', arguments: {}, result: address }];
  if (!newAddress) return { text: `Your address is ${address}.`, tools };
  return {
    text: `Change your address from ${address} to ${newAddress}?`,
    pause: { kind: 'choice', options: ['Yes', 'No'] },
    tools,
  };
}

function change({ id }: Resident, address: string): Answer {
  register.set(id, address);
  return {
    text: 'Your address is changed.',
    tools: [{ name: 'change_address', arguments: { address }, result: 'saved' }],
  };
}
