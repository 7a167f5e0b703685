import type { LiveAnswer } from '#contracts';

/** What the limit on an answer counts. */
export function bytesOfAnswer({
  input,
  output,
  sources,
  feedback,
}: Pick<LiveAnswer, 'input' | 'output' | 'sources' | 'feedback'>): number {
  const passages = (sources ?? []).flatMap((source) =>
    typeof source === 'string' ? source : [source.id, source.text],
  );
  const texts = [
    typeof input === 'string' ? input : JSON.stringify(input),
    output,
    feedback?.comment ?? '',
    ...passages,
  ];
  return texts.reduce((bytes, text) => bytes + Buffer.byteLength(text), 0);
}
