/**
 * Many JSON values as one parameter, a line each. The driver would escape every quote in an array of them, and the
 * database's functions for one large document refuse the NUL characters that models do send.
 */
export function jsonList(values: unknown[]): string {
  return values.map((value) => JSON.stringify(value ?? null)).join('\n');
}

/** The `json[]` that such a parameter holds. A value that was null or absent is SQL's NULL. */
export function fromJsonList(parameter: string): string {
  return `string_to_array(${parameter}, chr(10), 'null')::json[]`;
}
