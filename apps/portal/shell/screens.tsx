import { lazy, type ReactNode, Suspense, useEffect, useRef } from 'react';
import { ErrorBoundary } from 'react-error-boundary';
import { Navigate, Outlet, Route, Routes, useLocation, useParams } from 'react-router';
import { Services } from '../screens/services/screen.tsx';
import { forgetLostReplies } from '../shared/api/once.ts';
import { PAGES, usePageLink } from '../shared/pages.ts';
import { useUrlState } from '../shared/state/url-state.ts';
import { Loading } from '../shared/ui/loaded.tsx';
import { Crashed, NotFound } from './dead-ends.tsx';
import { focusContent, Frame } from './frame.tsx';
import { LiveUpdates } from './live-updates.tsx';
import { useParts } from './parts.ts';
import { WithAllTexts } from './with-all-texts.tsx';

const TestSetDrawer = lazy(() => import('../screens/test-sets/drawer.tsx'));

/** All but the first screen, which comes with the shell. */
const LATER_SCREENS = [
  [PAGES.newService, lazy(() => import('../screens/new-service/screen.tsx'))],
  [`${PAGES.quality}/*`, lazy(() => import('../screens/quality/screen.tsx'))],
  [PAGES.version, lazy(() => import('../screens/quality/version/screen.tsx'))],
  [PAGES.start, lazy(() => import('../screens/start/screen.tsx'))],
  [PAGES.testSets, lazy(() => import('../screens/test-sets/screen.tsx'))],
  [PAGES.testSet, lazy(() => import('../screens/test-sets/test-set-screen.tsx'))],
  [PAGES.documents, lazy(() => import('../screens/documents/screen.tsx'))],
  [PAGES.proposals, lazy(() => import('../screens/proposals/screen.tsx'))],
  [PAGES.rubrics, lazy(() => import('../screens/rubrics/screen.tsx'))],
  [PAGES.newRubric, lazy(() => import('../screens/rubrics/new-screen.tsx'))],
  [PAGES.rubric, lazy(() => import('../screens/rubrics/rubric-screen.tsx'))],
  [PAGES.evaluations, lazy(() => import('../screens/evaluations/screen.tsx'))],
  [PAGES.evaluation, lazy(() => import('../screens/evaluations/evaluation-screen.tsx'))],
  [PAGES.run, lazy(() => import('../screens/run/screen.tsx'))],
  [PAGES.provenance, lazy(() => import('../screens/provenance/run-screen.tsx'))],
  [PAGES.verdict, lazy(() => import('../screens/provenance/verdict-screen.tsx'))],
  [PAGES.judge, lazy(() => import('../screens/provenance/judge-screen.tsx'))],
  [PAGES.reviews, lazy(() => import('../screens/review/home-screen.tsx'))],
  [PAGES.review, lazy(() => import('../screens/review/screen.tsx'))],
  [PAGES.judges, lazy(() => import('../screens/judges/screen.tsx'))],
  [PAGES.calibration, lazy(() => import('../screens/judges/calibration-screen.tsx'))],
  [PAGES.comparison, lazy(() => import('../screens/comparison/screen.tsx'))],
  [PAGES.optimisation, lazy(() => import('../screens/optimisation/screen.tsx'))],
  [PAGES.models, lazy(() => import('../screens/models/screen.tsx'))],
  [PAGES.newMatrix, lazy(() => import('../screens/models/new-matrix-screen.tsx'))],
  [PAGES.newModelCheck, lazy(() => import('../screens/models/new-check-screen.tsx'))],
  [PAGES.matrix, lazy(() => import('../screens/models/matrix-screen.tsx'))],
  [PAGES.modelCheck, lazy(() => import('../screens/models/check-screen.tsx'))],
  [PAGES.usage, lazy(() => import('../screens/usage/screen.tsx'))],
  [PAGES.audit, lazy(() => import('../screens/audit/screen.tsx'))],
  [PAGES.retention, lazy(() => import('../screens/retention/screen.tsx'))],
] as const;

export function Screens(): ReactNode {
  const start = useParts()[0]?.[0] ?? 'services';
  const home = usePageLink()(start);
  return (
    <Routes>
      <Route path="/:tenant?" element={<Navigate to={home} replace />} />
      <Route element={<Layout />}>
        <Route
          path={`/:tenant${PAGES.services}`}
          element={start === 'services' ? <Services /> : <Navigate to={home} replace />}
        />
        {LATER_SCREENS.map(([path, Screen]) => (
          <Route
            key={path}
            path={`/:tenant${path}`}
            element={
              <WithAllTexts>
                <Screen />
              </WithAllTexts>
            }
          />
        ))}
        <Route path="*" element={<NotFound />} />
      </Route>
    </Routes>
  );
}

function Layout(): ReactNode {
  const screen = useScreenKey();
  const hasDrawer = useUrlState().get('testSet') !== undefined;
  const shown = useRef(screen);

  useEffect(() => {
    if (shown.current === screen) return;
    focusContent();
    forgetLostReplies();
    shown.current = screen;
  }, [screen]);

  return (
    <Frame>
      <ErrorBoundary key={screen} FallbackComponent={Crashed}>
        <Suspense fallback={<Loading />}>
          <Outlet />
        </Suspense>
        <Suspense>
          {hasDrawer && (
            <WithAllTexts>
              <TestSetDrawer />
            </WithAllTexts>
          )}
        </Suspense>
      </ErrorBoundary>
      <LiveUpdates />
    </Frame>
  );
}

/** A service's tabs are one screen, so a change of tab keeps the focus and the scroll. */
function useScreenKey(): string {
  const { pathname } = useLocation();
  const { tenant, service, '*': tab } = useParams();
  return service !== undefined && tab !== undefined ? `${tenant}/${service}` : pathname;
}
