const PART = String.raw`[\p{L}\d][\p{L}\d-]{0,62}`;
const DOMAIN = String.raw`(?:${PART}\.){1,8}`;

export const EMAIL = new RegExp(String.raw`(?<![\p{L}\d._%+-])[\p{L}\d._%+-]{1,64}@${DOMAIN}\p{L}{2,24}`, 'gu');

/** Without `https://` or `www.`, only the usual endings count, or any missing space after a full stop would. */
export const WEB_ADDRESS = new RegExp(
  String.raw`(?<![\p{L}\d.@/-])(?:(?:https?://|www\.)[^\s"<>|()[\]]+|` +
    String.raw`${DOMAIN}(?:no|com|org|net|eu|gov|int)(?![\p{L}\d])(?:/[^\s"<>|()[\]]*)?)(?<![.,;:!?'/])`,
  'gu',
);
