/** The marker names Etterprov, so that a judge does not think that the service hid the text itself. */
export const REDACTED = '[credential redacted by Etterprov]';

/** A shorter one would match ordinary words. */
const SHORTEST_SECRET = 8;

const SEARCHED_DEPTH = 5;

const SECRET_NAME = 'api[_-]?key|secret|password|passord|token|authorization|cookie|private[_-]?key';
const SECRET_FIELD = new RegExp(`(${SECRET_NAME})$`, 'i');

/** Under these names, a plain word is a status or a setting, as in `authorization: approved`. */
const HEADER_FIELD = /(authorization|cookie)$/i;

/** A link or e-mail address after "password:" is help, as in "Forgotten password: https://…", and not a secret. */
const HELP_WITH_PASSWORD = String.raw`(?<=passw?ord: {1,3})(?:[<(]?(?:https?://|www\.)|\[[^\]]{1,80}\]\(|[a-z.-]{1,64}@[a-z.-]{1,64}\.[a-z]{2})`;

/** A value that follows its name. It is left alone if it is only a word, as in "the bearer thereof". */
const NAMED_VALUE = new RegExp(
  String.raw`((?:\bBearer|\bBasic) {1,3}|(?:${SECRET_NAME})\\?["']? {0,3}[:=] {0,3}\\?["']?)(?!${HELP_WITH_PASSWORD})([^\s"'\\,;&]{${SHORTEST_SECRET},})`,
  'gi',
);
const WORD = /^[*(«]{0,3}\p{L}\p{Ll}{1,24}(?:[-/]\p{Ll}{2,24})?[*.!?:)»]*$/u;

const KEY_PREFIXES = String.raw`sk-|[sr]k_(?:live|test)_|gsk_|hf_|xai-|AIza|gh[pousr]_|github_pat_|glpat-|npm_|xox[a-z]-`;
const KEY_SHAPES = [
  new RegExp(String.raw`(?<![\w-])(?:${KEY_PREFIXES})[\w-]{16,}`, 'g'),
  /\b(?:AKIA|ASIA)[A-Z\d]{16}\b/g,
  /(?<![\w-])eyJ[\w-]+\.[\w-]+\.[\w-]*/g,
  /(?<=:\/\/[^\s:/@]{0,100}:)[^\s/@]{1,200}(?=@)/g,
  /-----BEGIN [A-Z ]{0,20}PRIVATE KEY-----[^]*?(?:-----END [A-Z ]{0,20}PRIVATE KEY-----|$)/g,
];

/** Nearly every text has none, and one search shows that. */
const ANY_SHAPE = new RegExp([...KEY_SHAPES, NAMED_VALUE].map(({ source }) => source).join('|'), 'i');

/** A copy of a JSON value without the given secrets, or anything else that looks like a credential. */
export function redacted<Value>(value: Value, secrets: (string | undefined)[]): Value {
  // A key that was read from a file often ends in a line break, and is sent without it.
  const known = [...new Set(secrets.map((secret) => secret?.trim() ?? ''))]
    .filter((secret) => secret.length >= SHORTEST_SECRET)
    // Longest first, since a secret that contains another would otherwise be only partly replaced.
    .toSorted((a, b) => b.length - a.length);
  const inText = (text: string): string => {
    const rest = known.reduce(without, text);
    if (!ANY_SHAPE.test(rest)) return rest;
    return KEY_SHAPES.reduce(without, rest).replaceAll(NAMED_VALUE, (all, name: string, secret: string) =>
      WORD.test(secret) ? all : name + REDACTED,
    );
  };
  const inValue = (each: unknown, name = ''): unknown => {
    if (typeof each === 'string') return isCredential(name, each) ? REDACTED : inText(each);
    if (Array.isArray(each)) return each.map((item) => inValue(item, name));
    if (typeof each !== 'object' || each === null) return each;
    return Object.fromEntries(Object.entries(each).map(([key, inner]) => [inText(key), inValue(inner, key)]));
  };
  return inValue(value) as Value;
}

function without(text: string, secret: string | RegExp): string {
  return text.replaceAll(secret, REDACTED);
}

function isCredential(name: string, text: string): boolean {
  return SECRET_FIELD.test(name) && text !== '' && !(HEADER_FIELD.test(name) && WORD.test(text));
}

/** The texts in a value that stand under a credential's name. It looks only into plain objects and lists. */
export function secretsIn(value: unknown, name = '', depth = 0): string[] {
  if (typeof value === 'string') return isCredential(name, value) ? [value, value.replace(/^(Bearer|Basic) /, '')] : [];
  const isPlain = typeof value === 'object' && value !== null && ['Object', 'Array'].includes(value.constructor?.name);
  if (!isPlain || depth >= SEARCHED_DEPTH) return [];
  return Object.entries(value).flatMap(([key, inner]) =>
    secretsIn(inner, Array.isArray(value) ? name : key, depth + 1),
  );
}
