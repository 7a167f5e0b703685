export type { Answer, ModelCall, ToolEvent } from '#contracts';
export type { Capability, CapabilityRequest, CapabilityTask } from './capability.ts';
export { remoteHandler, type RemoteHandlerOptions } from './handler.ts';
