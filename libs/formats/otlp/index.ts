export { type OtlpContents, readOtlp, type TracedAnswer, type TracePart, withParts } from './answers.ts';
export { encodingOf, otlpReply, type OtlpRequest, otlpStatus, type Signal } from './wire.ts';
