import type { Feature } from '../setup/index.ts';
import { Alarms } from './alarms/alarms.ts';
import { Silence } from './alarms/silence.ts';
import { Intake } from './live/intake.ts';
import { LiveJudging } from './live/judging.ts';
import { LiveAnswers } from './live/live-answers.ts';
import { LiveScoring } from './live/scoring.ts';
import { OtlpController } from './otlp/otlp.controller.ts';
import { OtlpReceiver } from './otlp/receiver.ts';
import { OtlpRequests } from './otlp/requests.ts';
import { Rounds } from './tests/rounds.ts';
import { WatchesController } from './watches.controller.ts';
import { Watches } from './watches.ts';

export { Alarms, LiveAnswers, Watches };
export { type AlarmRow, alarmsBetween, messageOf } from './alarms/queries.ts';
export * from './fragments.ts';
export { liveRates } from './live/rates.ts';
export { eraseLiveAnswers, hasLiveTexts, LIVE_TEXTS } from './live/stored-answers.ts';

export const watching: Feature = {
  providers: [
    Silence,
    Rounds,
    Intake,
    LiveJudging,
    LiveScoring,
    LiveAnswers,
    Alarms,
    Watches,
    OtlpRequests,
    OtlpReceiver,
  ],
  controllers: [WatchesController, OtlpController],
  exports: [Watches, LiveAnswers, Alarms],
};
