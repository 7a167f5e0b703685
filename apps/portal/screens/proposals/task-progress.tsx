import { type ReactNode, useEffect, useRef } from 'react';
import type { TaskView } from '#contracts';
import { describeTask } from '#rules';
import { refresh } from '../../shared/api/cache.ts';
import { useRead, useWrite } from '../../shared/api/hooks.ts';
import { useText } from '../../shared/text.ts';
import { Action } from '../../shared/ui/action.tsx';
import { RunStateBadge } from '../../shared/ui/badges.tsx';
import { Paragraphs } from '../../shared/ui/paragraphs.tsx';
import { ProblemAlert } from '../../shared/ui/problem.tsx';
import { Simulated } from '../../shared/ui/simulated.tsx';
import './proposals.css';

/** The one that is running, or else the newest. The page is read anew when it ends. */
export function useLatestTask(testSet: string): TaskView | undefined {
  const isRunning = ({ state }: TaskView): boolean => state === 'running';
  const { items = [] } =
    useRead('/test-sets/:testSet/proposal-tasks', { testSet }, { pollWhile: (tasks) => tasks.items.some(isRunning) })
      .data ?? {};
  const running = items.find(isRunning);
  const wasRunning = useRef(false);
  useEffect(() => {
    if (wasRunning.current && !running) void refresh();
    wasRunning.current = Boolean(running);
  }, [running]);
  return running ?? items[0];
}

export function TaskProgress({ task }: { task: TaskView }): ReactNode {
  const text = useText();
  const { id, state, done, calls, simulated } = task;
  const cancel = useWrite('POST /proposal-tasks/:task/cancel', { task: id });
  return (
    <div className="stack tight panel">
      <div className="row" aria-live="polite">
        <RunStateBadge state={state} />
        {simulated && <Simulated what="model" />}
      </div>
      {state === 'running' && (
        <progress className="proposal-progress" aria-label={text('runs.state.running')} value={done} max={calls} />
      )}
      <Paragraphs of={describeTask(text, task)} />
      <ProblemAlert error={cancel.error} />
      {state === 'running' && (
        <Action
          needs="run"
          variant="secondary"
          data-size="sm"
          loading={cancel.isPending}
          onClick={() => cancel.mutate()}
        >
          {text('proposals.task.cancel')}
        </Action>
      )}
    </div>
  );
}
