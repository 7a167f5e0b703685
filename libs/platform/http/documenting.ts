import { ROUTE_ARGS_METADATA } from '@nestjs/common/constants.js';
import { ApiOperation } from '@nestjs/swagger';
import type { z } from 'zod';

/** Our names share an OpenAPI document with the host's, which may well have a `Case` or an `AuditController`. */
const NAMESPACE = 'Etterprov';

type Schema = Pick<z.ZodType, '~standard'>;
type Converter = Schema['~standard']['jsonSchema']['input'];

/** The schema as OpenAPI is to show it. It accepts anything, so that a host's global pipe leaves the input to us. */
export function described(schema: Schema): Schema {
  const { jsonSchema, version, vendor } = schema['~standard'];
  const adapted =
    (convert: Converter): Converter =>
    (options) =>
      JSON.parse(JSON.stringify(convert(options), forOpenApi)) as Record<string, unknown>;
  return {
    '~standard': {
      version,
      vendor,
      validate: (value) => ({ value }),
      jsonSchema: { input: adapted(jsonSchema.input), output: adapted(jsonSchema.output) },
    },
  };
}

/** Gives the operation an id in our namespace, and has the schemas of its parameters describe without validating. */
export function DescribedOperation(summary: string): MethodDecorator {
  return (target, key, descriptor) => {
    const controller = target.constructor;
    const parameters = (Reflect.getMetadata(ROUTE_ARGS_METADATA, controller, key) ?? {}) as Record<
      string,
      { schema?: Schema }
    >;
    for (const parameter of Object.values(parameters)) parameter.schema &&= described(parameter.schema);
    const operationId = `${NAMESPACE}${controller.name.replace(/Controller$/, '')}_${String(key)}`;
    ApiOperation({ operationId, summary })(target, key, descriptor);
  };
}

function forOpenApi(key: string, value: unknown): unknown {
  if (key === 'definitions')
    return Object.fromEntries(Object.entries(value as object).map(([name, each]) => [NAMESPACE + name, each]));
  if (typeof value !== 'string') return value;
  if (key === '$ref') return value.replace('#/definitions/', `#/definitions/${NAMESPACE}`);
  // OpenAPI 3.0's patterns are those of ECMAScript 5.1, where `\p{L}` is no letter: a client would refuse every name.
  return key === 'pattern' && value.includes('\\p{') ? undefined : value;
}
