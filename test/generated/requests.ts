import { generateSync } from 'json-schema-faker';

/** JSON that `JSON.stringify` cannot write. */
class Raw {
  constructor(text) {
    this.text = text;
  }
}

const DEEP = [
  new Raw('['.repeat(20_000) + ']'.repeat(20_000)),
  new Raw(`${'{"a":'.repeat(10_000)}1${'}'.repeat(10_000)}`),
];

/** What PostgreSQL refuses or overflows on. Every place is tried with all of those for its type. */
const SHARP = {
  string: (text) => [`${text}\0`, `${text}\ud800`],
  number: () => [2 ** 31, Number.MAX_SAFE_INTEGER, 1e308],
  object: (object) => [
    { ...object, 'a\0': 1 },
    { ...object, '\ud800': 1 },
    { ...object, deep: DEEP[0] },
  ],
};

/** Every place is tried with some of these. */
const ODD = [
  [null, true, -1, 0, 0.5, 5e-324, new Raw('1e999'), [], {}, [null], ['a', 'a'], undefined, ...DEEP],
  ['', ' ', '%', "'", '\\', '😀', '__proto__', 'constructor', '{{a}} $t(a)', '9'.repeat(30), 'æ'.repeat(2000)],
  ['0000-01-01T00:00:00Z', '9999-12-31T23:59:59-23:59', '00000000-0000-0000-0000-000000000000', '0'.repeat(64)],
  new Raw('{"__proto__":{"a":1},"constructor":1}'),
].flat();

/** A test set, and labels for a run. */
const TABLES = ['input,id,expected\nHva?,b,Det', 'label,case,note\npass,a,Det'];
const BAD_FILES = ['', 'PK\x03\x04', '[{"input":"\\ud800","expected":"\\u0000"}]', ...DEEP.map(({ text }) => text)];

const BAD_HEADERS = [
  { 'audit-reason': '%00' },
  { 'audit-reason': '%ED%A0%80' },
  { 'idempotency-key': 'æ'.repeat(3000) },
  { 'accept-language': 'constructor;q=..' },
  { 'content-type': 'text/plain' },
];

/** Makes requests, as `{ path, query, body, file, headers }`, for the operations of an OpenAPI document. */
export class Requests {
  /** `known` gives real values by a parameter's or field's name, and `random` a number from 0 up to 1. */
  constructor(known, random) {
    Object.assign(this, { known, random });
  }

  /** Fits the schemas, with real ids. `share` says how many of the optional parts it has. */
  valid({ parameters, requestBody, tags }, share) {
    const schemaOf = (place) => {
      const here = parameters.filter((parameter) => parameter.in === place);
      const properties = Object.fromEntries(here.map(({ name, schema }) => [name, schema]));
      return {
        type: 'object',
        properties,
        required: here.filter(({ required }) => required).map(({ name }) => name),
        additionalProperties: false,
      };
    };
    const json = requestBody?.content['application/json']?.schema;
    return {
      path: this.fake(schemaOf('path'), share, { ...this.known, ...this.known.inPath }),
      query: this.fake(schemaOf('query'), share),
      // A rubric needs one of two optional fields, which chance seldom gives it.
      body: json && { ...(tags[0] === 'Rubrics' && !share && { criteria: ['Er klart'] }), ...this.fake(json, share) },
      file: requestBody && !json ? TABLES[Number(tags[0] === 'Review')] : undefined,
    };
  }

  /** Copies of a request with one sharp value each. The optional parts that it lacks come from `full`. */
  *sharpened(request, full) {
    yield* changed(request, full, (value) => (Array.isArray(value) ? [] : (SHARP[typeof value]?.(value) ?? [])));
    if (request.file)
      yield* [`${request.file}\0`, request.file.replaceAll(',', '\0,')].map((file) => ({ ...request, file }));
  }

  /** Likewise with values of other types and sizes, and with bodies and headers that are wrong as a whole. */
  *spoiled(request, full) {
    yield* changed(request, full, (value) => [this.pick(ODD), ...(Array.isArray(value) ? [[...value, ...value]] : [])]);
    yield { ...request, headers: this.pick(BAD_HEADERS) };
    if (request.body) for (const body of [undefined, new Raw('{'), [], ...DEEP]) yield { ...request, body };
    for (const file of request.file ? BAD_FILES : [])
      for (const filename of ['a.csv', 'a.json', 'a.yaml', 'a.xlsx'])
        yield { ...request, file, query: { ...request.query, filename } };
  }

  fake(schema, optionalsProbability, known = this.known) {
    const seed = Math.floor(this.random() * 2 ** 31);
    const faked = generateSync(withNumericBounds(schema), {
      seed,
      optionalsProbability,
      maxDefaultItems: 2,
      maxDepth: 8,
    });
    return JSON.parse(JSON.stringify(faked), (name, value) => (Object.hasOwn(known, name) ? known[name] : value));
  }

  pick(values) {
    return values[Math.floor(this.random() * values.length)];
  }
}

function* changed(request, full, formsOf) {
  for (const part of ['path', 'query', 'body'])
    for (const [name, value] of Object.entries({ ...full[part], ...request[part] }))
      for (const form of name === 'tenant' ? [] : changedWithin(value, formsOf))
        yield { ...request, [part]: { ...request[part], [name]: form } };
}

function* changedWithin(value, formsOf) {
  yield* formsOf(value);
  if (typeof value !== 'object' || value === null) return;
  const isList = Array.isArray(value);
  for (const [name, inner] of Object.entries(isList ? value.slice(0, 1) : value))
    for (const form of changedWithin(inner, formsOf)) yield isList ? value.with(0, form) : { ...value, [name]: form };
}

/** OpenAPI 3.0 marks a bound as exclusive with a flag, where later JSON Schema gives the number. */
function withNumericBounds(schema) {
  return JSON.parse(JSON.stringify(schema), function (key, value) {
    if (key === 'maxItems') return Math.min(value, Math.max(this.minItems ?? 0, 2));
    return key.startsWith('exclusive') && value === true ? this[key.slice('exclusive'.length).toLowerCase()] : value;
  });
}

/** As `fetch` takes it. */
export function encode(template, { path, query, body, file, headers }) {
  const search = Object.entries(query).flatMap(([name, value]) =>
    [value ?? []].flat().map((each) => `${name}=${inUrl(each)}`),
  );
  return {
    url: `${template.replace(/{(\w+)}/g, (_, name) => inUrl(path[name]))}?${search.join('&')}`,
    body: file ?? toJson(body),
    headers: { 'content-type': file === undefined ? 'application/json' : 'application/octet-stream', ...headers },
  };
}

function toJson(value) {
  const raws = [];
  const text = JSON.stringify(value, (_, each) => (each instanceof Raw ? `RAW${raws.push(each.text)}` : each));
  return text?.replace(/"RAW(\d+)"/g, (_, number) => raws[number - 1]);
}

function inUrl(value) {
  const text = typeof value === 'string' ? value : (toJson(value) ?? '').slice(0, 1000);
  return text.split('\ud800').map(encodeURIComponent).join('%ED%A0%80');
}
