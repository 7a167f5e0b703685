import audit from './audit.json' with { type: 'json' };
import comparisons from './comparisons.json' with { type: 'json' };
import errors from './errors.json' with { type: 'json' };
import evidence from './evidence.json' with { type: 'json' };
import exports from './exports.json' with { type: 'json' };
import files from './files.json' with { type: 'json' };
import format from './format.json' with { type: 'json' };
import gates from './gates.json' with { type: 'json' };
import input from './input.json' with { type: 'json' };
import judging from './judging.json' with { type: 'json' };
import matrix from './matrix.json' with { type: 'json' };
import models from './models.json' with { type: 'json' };
import optimiser from './optimiser.json' with { type: 'json' };
import portal from './portal.json' with { type: 'json' };
import portalAudit from './portal-audit.json' with { type: 'json' };
import portalEvidence from './portal-evidence.json' with { type: 'json' };
import portalMatrix from './portal-matrix.json' with { type: 'json' };
import portalOptimiser from './portal-optimiser.json' with { type: 'json' };
import portalProvenance from './portal-provenance.json' with { type: 'json' };
import portalQuality from './portal-quality.json' with { type: 'json' };
import portalReview from './portal-review.json' with { type: 'json' };
import portalRuns from './portal-runs.json' with { type: 'json' };
import portalSpending from './portal-spending.json' with { type: 'json' };
import portalTestSets from './portal-test-sets.json' with { type: 'json' };
import portalTools from './portal-tools.json' with { type: 'json' };
import portalTraces from './portal-traces.json' with { type: 'json' };
import review from './review.json' with { type: 'json' };
import runs from './runs.json' with { type: 'json' };
import scores from './scores.json' with { type: 'json' };
import services from './services.json' with { type: 'json' };
import setup from './setup.json' with { type: 'json' };
import spending from './spending.json' with { type: 'json' };

/** The catalogues that the portal takes texts from. */
export const inPortal = {
  audit,
  comparisons,
  errors,
  evidence,
  exports,
  files,
  format,
  gates,
  input,
  judging,
  matrix,
  models,
  optimiser,
  portal,
  portalAudit,
  portalEvidence,
  portalMatrix,
  portalOptimiser,
  portalProvenance,
  portalQuality,
  portalReview,
  portalRuns,
  portalSpending,
  portalTestSets,
  portalTools,
  portalTraces,
  review,
  runs,
  scores,
  services,
  setup,
  spending,
};
