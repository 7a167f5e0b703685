export { type FakeClaim, type FakeGrade, type FakeScripts, type FakeVerdict, judgeReply } from './fake-judge.ts';
export * from './fake-provider/index.ts';
export { TestHost, type TestHostOptions } from './test-host.ts';
