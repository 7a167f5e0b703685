import { Validator } from '@seriousme/openapi-schema-validator';
import { buildOpenApi } from '#server';
import { useWorld } from '../support/world.ts';

const world = useWorld();

test('it is valid OpenAPI 3.0', async () => {
  expect(await new Validator().validate(JSON.parse(JSON.stringify(buildOpenApi(world.host.app))))).toEqual({
    valid: true,
  });
});

test("no schema or operation has a name that a host's own might have", () => {
  const { components, paths } = buildOpenApi(world.host.app);
  const ids = Object.values(paths).flatMap((item) => Object.values(item).map(({ operationId }) => operationId));
  expect([...Object.keys(components.schemas), ...ids].filter((name) => !name.startsWith('Etterprov'))).toEqual([]);
});

test('it refers only to schemas that it holds, and has no pattern that OpenAPI 3.0 would misread', () => {
  const document = buildOpenApi(world.host.app);
  const text = JSON.stringify(document);
  const held = Object.keys(document.components.schemas).map((name) => `#/components/schemas/${name}`);
  const referred = [...text.matchAll(/"\$ref":"(.*?)"/g)].map(([, target]) => target);
  expect(referred).toContain('#/components/schemas/EtterprovRun');
  expect(held).toEqual(expect.arrayContaining(referred));
  expect(text).not.toContain('\\p{');
});

test('each operation has an id of its own, and declares the parameters of its path', () => {
  const operations = Object.entries(buildOpenApi(world.host.app).paths).flatMap(([path, item]) =>
    Object.values(item).map((operation) => ({ path, ...operation })),
  );
  expect(new Set(operations.map(({ operationId }) => operationId)).size).toBe(operations.length);
  for (const { path, parameters } of operations) {
    const declared = parameters.filter((parameter) => parameter.in === 'path').map(({ name }) => `{${name}}`);
    expect(new Set(declared)).toEqual(new Set(path.match(/{\w+}/g)));
  }
});
