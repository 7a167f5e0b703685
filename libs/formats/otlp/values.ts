import { malformed } from './refusals.ts';

export type Fields = Record<string, unknown>;

/** protobufjs refuses 100 messages within each other, and a level of a value takes up to three. */
const MOST_LEVELS = 30;

export function isFields(value: unknown): value is Fields {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function textOf(value: unknown): string | undefined {
  return typeof value === 'string' ? value : undefined;
}

/** A repeated field, which may be left out. */
export function listIn(holder: unknown, name: string): Fields[] {
  const list = (isFields(holder) ? holder[name] : undefined) ?? [];
  if (!Array.isArray(list) || !list.every(isFields)) throw malformed('list', { name });
  return list;
}

/** Only the wanted ones are read. */
export function pairsOf(pairs: Fields[], isWanted: (key: string) => boolean = () => true, level = 0): Fields {
  return Object.fromEntries(
    pairs.flatMap(({ key, value }) => (typeof key === 'string' && isWanted(key) ? [[key, valueOf(value, level)]] : [])),
  );
}

/** An `AnyValue` as plain JSON. Bytes are no text, and are left out. */
export function valueOf(value: unknown, level = 0): unknown {
  if (level > MOST_LEVELS) throw malformed('too-deep', { max: MOST_LEVELS });
  if (value === undefined || value === null) return undefined;
  if (!isFields(value)) throw malformed('value');
  // A copy, since protobufjs lets a message inherit a default for each kind that it is not.
  const { stringValue, boolValue, intValue, doubleValue, arrayValue, kvlistValue } = { ...value };
  if (arrayValue) return listIn(arrayValue, 'values').map((each) => valueOf(each, level + 1));
  if (kvlistValue) return pairsOf(listIn(kvlistValue, 'values'), undefined, level + 1);
  const scalar = stringValue ?? boolValue ?? undefined;
  if (typeof scalar === 'object') throw malformed('value');
  return scalar ?? numberOf(intValue ?? doubleValue);
}

/** A long number comes as a number, as a text in JSON, or as an object of protobufjs's. */
export function numberOf(value: unknown): number | undefined {
  if (isFields(value) && typeof value.toNumber === 'function') return (value as { toNumber(): number }).toNumber();
  return typeof value === 'number' || typeof value === 'string' ? Number(value) : undefined;
}

/** In hexadecimal. One of another length, or of only zeros, is OTLP's way of giving none. */
export function idIn(holder: Fields, name: string, bytes: number): string | undefined {
  const given = holder[name] ?? '';
  const id = given instanceof Uint8Array || Array.isArray(given) ? hexOf(given) : given;
  if (typeof id !== 'string' || /[^\da-f]/i.test(id)) throw malformed('id', { name });
  return id.length === 2 * bytes && /[^0]/.test(id) ? id.toLowerCase() : undefined;
}

function hexOf(bytes: Uint8Array | unknown[]): string | undefined {
  if (bytes instanceof Uint8Array) return Buffer.from(bytes).toString('hex');
  return bytes.length === 0 ? '' : undefined;
}
