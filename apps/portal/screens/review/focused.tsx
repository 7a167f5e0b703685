import { type ReactNode, useEffect, useRef } from 'react';
import '../../shared/review/review.css';

/** Takes the focus from the form that it replaces, so that it is read out and the keyboard goes on from here. */
export function Focused({ children }: { children: ReactNode }): ReactNode {
  const ref = useRef<HTMLDivElement>(null);
  useEffect(() => ref.current?.focus(), []);
  return (
    <div ref={ref} tabIndex={-1} className="stack review-focused">
      {children}
    </div>
  );
}
