/** Asks for the slow forms of the tests, which try every combination. */
export const EXHAUSTIVE = Boolean(process.env.ETTERPROV_TEST_EXHAUSTIVE);

/** All the variants in the exhaustive form, and otherwise the first. */
export const firstOrAll = (variants) => (EXHAUSTIVE ? variants : variants.slice(0, 1));

/**
 * Runs only in the exhaustive form. It is not for the only test of a screen, of a command, or of a rule that guards
 * against a wrong pass, a leak or lost work.
 */
export const slowTest = test.runIf(EXHAUSTIVE);
