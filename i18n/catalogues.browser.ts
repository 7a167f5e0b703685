/** A browser starts with none, and loads its own language only. */
export const resources = {};
