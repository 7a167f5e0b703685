export { type Kinship, originalsAmong, type PlacedVariant, type Variant, withVariants } from './originals.ts';
export { variantOf } from './variant-of.ts';
export { ruleVariant } from './by-rule.ts';
export { readVariants, suitsCase, variantQuestion } from './by-model.ts';
