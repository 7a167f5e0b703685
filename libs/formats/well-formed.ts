/** The value as it will be read back from JSON, and with a canonical form: RFC 8785 has none for half a character. */
export function wellFormed<Value>(value: Value): Value {
  const json = JSON.stringify(value, (_, each: unknown) =>
    typeof each === 'string' ? Buffer.from(each).toString() : each,
  );
  return JSON.parse(json) as Value;
}
