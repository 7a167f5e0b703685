export { textDigest } from './digests.ts';
export { examplesIn } from './examples.ts';
export { evidenceJson } from './json-file.ts';
export { outlineOfRun } from './outline.ts';
export { followsFromScores } from './recompute.ts';
export { evidenceReport } from './report.ts';
export { releaseSentence } from './report-sections.ts';
export { keyIdOf, manifestDigests, publicKeyOf, signCore } from './signature.ts';
export { type Verification, verifyEvidence, verifyEvidenceText } from './verify.ts';
