/** What a JSON Pointer (RFC 6901) points to, or nothing. On a list, `*` gives what the rest points to in each item. */
export function valueAt(root: unknown, pointer: string): unknown {
  const keys = pointer.split('/').slice(1);
  return follow(
    root,
    keys.map((key) => key.replaceAll('~1', '/').replaceAll('~0', '~')),
  );
}

function follow(value: unknown, [key, ...rest]: string[]): unknown {
  if (key === undefined) return value;
  if (key === '*' && Array.isArray(value)) return value.map((item) => follow(item, rest));
  const has = typeof value === 'object' && value !== null && Object.prototype.propertyIsEnumerable.call(value, key);
  return has ? follow((value as Record<string, unknown>)[key], rest) : undefined;
}
