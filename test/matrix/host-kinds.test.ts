import { Injectable, Module } from '@nestjs/common';
import { z } from 'zod';
import { RegisterServiceKind } from '#platform';
import { checkedCases, useWorld } from '../support/world.ts';
import { LUNA, MINI, runMatrix, seedService, withModels } from './support.ts';

@RegisterServiceKind()
@Injectable()
class Search {
  name = 'search';
  spec = z.strictObject({ engine: z.string(), stuck: z.boolean().optional() });
  describe = ({ engine }) => ({ models: [engine] });
  withModel = (spec, engine) => (spec.stuck ? spec : { ...spec, engine });
  invoke = ({ engine }, { input }, task) => {
    task.reportCall({ model: engine, servedModel: engine, usage: { input: 10, output: 10 } });
    return input;
  };
}

@Module({ providers: [Search] })
class HostModule {}

const world = useWorld((settings) => ({ ...withModels(settings), imports: [HostModule] }));
const request = { models: [LUNA, MINI] };

test("a host's kind that can swap its model takes part", async () => {
  await seedService(world, checkedCases(20), { kind: 'search', engine: LUNA });
  const { cheapest, sides } = await runMatrix(world, request);
  expect([cheapest, sides.map(({ servedModels }) => servedModels)]).toEqual([MINI, [[LUNA], [MINI]]]);
});

test('a swap that leaves the old model in place is refused', async () => {
  await seedService(world, checkedCases(20), { kind: 'search', engine: LUNA, stuck: true });
  await expect(runMatrix(world, request)).rejects.toMatchObject({ reasons: [{ code: 'matrix.cannot-swap' }] });
});
