import { type JsonSchema, sampleOutput } from './json-schema';
import { RequestLog } from './request-log';
import { type Behaviour, type ScriptedProvider, ScriptedProviderClient, startScriptedProvider } from '.';

const object = (properties: Record<string, JsonSchema>, rest: JsonSchema = {}): JsonSchema => ({
  type: 'object',
  properties,
  required: Object.keys(properties),
  additionalProperties: false,
  ...rest,
});

type Question = Partial<{ model: string; name: string; schema: JsonSchema; content: unknown }>;

describe('the scripted provider', () => {
  let server: ScriptedProvider;
  let provider: ScriptedProviderClient;

  beforeAll(async () => {
    server = await startScriptedProvider();
    provider = new ScriptedProviderClient(server.url);
  });
  beforeEach(() => provider.reset());
  afterAll(() => server.close());

  async function chat({ model = 'a', name = 'note', schema = object({}), content = 'hola' }: Question = {}) {
    const response_format = { type: 'json_schema', json_schema: { name, strict: true, schema } };
    const body = JSON.stringify({ model, messages: [{ role: 'user', content }], response_format });
    const response = await fetch(`${server.settings.OPENROUTER_BASE_URL}/chat/completions`, {
      method: 'POST',
      body,
    });
    return { status: response.status, text: await response.text() };
  }

  it.each([
    [
      { schema: object({ a: object({ b: { type: 'string' } }, { required: [] }) }) },
      '#/a: b must be required',
    ],
    [
      { schema: object({ a: { type: 'array', items: { type: 'object' } } }) },
      'additionalProperties must be false',
    ],
    [{ schema: { type: 'array', items: {} } }, 'root must be an object'],
    [{ schema: object({ a: { type: 'integer', minimum: 2, maximum: 1 } }) }, 'no output could be made up'],
    [{ name: 'daily report' }, 'name must match'],
    [{ content: '' }, 'content'],
    [{ content: 'jaja \ud83d' }, 'lone surrogate'],
    [
      { content: [{ type: 'video_url', video_url: { url: 'https://media.example/a.mp4' } }] },
      'base64 data URL',
    ],
    [{ content: [{ type: 'image_url', image_url: { url: 'data:image/heic;base64,AAAA' } }] }, 'PNG, JPEG'],
  ])('refuses %j as a real provider would', async (request, complaint) => {
    const { status, text } = await chat(request);
    expect(status).toBe(400);
    expect(text).toContain(complaint);
  });

  it('plays the first rule that matches and has times left', async () => {
    await provider.behave({
      rules: [
        { match: { path: 'audio' }, action: 'status', status: 500 },
        { match: { model: 'b', schema: 'note' }, times: 1, action: 'status', status: 429 },
        { match: { body_includes: 'adiós' }, action: 'status', status: 503 },
      ],
    });
    const statuses = [];
    for (const request of [
      {},
      { model: 'b', name: 'other' },
      { model: 'b' },
      { model: 'b' },
      { content: 'adiós' },
    ]) {
      statuses.push((await chat(request)).status);
    }
    expect(statuses).toEqual([200, 200, 429, 200, 503]);
  });

  it('echoes the input in its errors, so that tests for leaks have something to find', async () => {
    await provider.behave({ rules: [{ action: 'status', status: 400 }] });
    expect((await chat({ content: 'un secreto' })).text).toContain('un secreto');
  });

  it('holds a call until it is released, and can count without recording', async () => {
    await provider.behave({ record: false, rules: [{ action: 'hold' }] });
    const answer = chat();
    while ((await provider.count()).held === 0);
    await provider.release();

    expect((await answer).status).toBe(200);
    expect(await provider.count()).toEqual({ count: 1, held: 0 });
    expect(await provider.requests()).toEqual([]);
  });

  it.each([{ delay: 5 }, { rules: [{ action: 'explode' }] }, { rules: [{ action: 'status' }] }])(
    'refuses the mistyped behaviour %j',
    async (behaviour) => {
      await expect(provider.behave(behaviour as Behaviour)).rejects.toThrow('refused PUT /behaviour');
    },
  );
});

describe('sampleOutput', () => {
  it('gives the least that a schema allows', () => {
    const schema = object(
      {
        title: { type: ['null', 'string'] },
        alias: { type: 'string', pattern: '^m[1-9]\\d*$' },
        level: { $ref: '#/$defs/level' },
        score: { type: 'number', exclusiveMinimum: 0, exclusiveMaximum: 1 },
        none: { type: 'array', items: { type: 'string' } },
        some: {
          type: 'array',
          minItems: 1,
          items: { anyOf: [{ type: 'null' }, { type: 'integer', minimum: 3 }] },
        },
      },
      { $defs: { level: { enum: ['low', 'high'] } } },
    );
    expect(JSON.parse(sampleOutput(schema))).toEqual({
      title: '[scripted] title',
      alias: 'm1',
      level: 'low',
      score: 0.5,
      none: [],
      some: [3],
    });
  });

  it('ends a schema that refers to itself', () => {
    expect(sampleOutput(object({ next: { anyOf: [{ $ref: '#' }, { type: 'null' }] } }))).toContain(
      '{"next":null}',
    );
  });
});

describe('RequestLog', () => {
  it('drops the oldest requests when they outgrow its memory', () => {
    const log = new RequestLog();
    for (const path of ['a', 'b', 'c'])
      log.keep({ path, body: {}, received_at: '', aborted: false }, 100_000_000);
    expect(log.requests.map(({ path }) => path)).toEqual(['b', 'c']);
  });
});
