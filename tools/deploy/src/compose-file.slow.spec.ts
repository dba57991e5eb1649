import { readFile, rm, stat } from 'node:fs/promises';
import { join } from 'node:path';
import { plannedApps, prove, publishedAddress } from '@cis/rollout';
import { DeployFolder } from './deploy-folder';

describe('the Compose file', () => {
  let folder: DeployFolder;

  beforeAll(async () => {
    folder = await DeployFolder.create();
  }, 600_000);
  afterAll(() => folder[Symbol.asyncDispose]());

  async function proveWith(settings: Record<string, unknown>, override?: string): Promise<string> {
    await folder.writeEnv(settings);
    await folder.writeOverride(override);
    return prove(plannedApps(await folder.composeProject('broker', 'prompt-lab')));
  }

  it('is proven safe as shipped, and with longer timeouts whose budgets follow', async () => {
    const longer = {
      BROKER_SPLIT_RESULT_TIMEOUT_SECONDS: 3600,
      BROKER_GRACEFUL_SHUTDOWN_SECONDS: 3660,
      CIS_BROKER_STOP_GRACE_SECONDS: 3660,
      CIS_QUIESCE_DIRECTORY: '/srv/a $folder',
    };

    expect(await proveWith({})).toBe(join(folder.path, 'quiesce/marker'));
    expect(await proveWith(longer)).toBe('/srv/a $folder/marker');
  });

  it.each([
    [
      { CIS_BROKER_STOP_GRACE_SECONDS: 959 },
      'broker: its stop grace is 959 s, but the larger result timeout plus 60 is 960 s',
    ],
    [
      { BROKER_GRACEFUL_SHUTDOWN_SECONDS: 959 },
      'broker: BROKER_GRACEFUL_SHUTDOWN_SECONDS is 959, but the larger',
    ],
    [{ BROKER_RESULT_TIMEOUT_SECONDS: 901 }, 'is 960, but the larger result timeout plus 60 is 961 s'],
    [
      { BROKER_SPLIT_RESULT_TIMEOUT_SECONDS: 931 },
      'its stop grace is 990 s, but the larger result timeout plus 60 is 991 s',
    ],
    [
      { BROKER_GRACEFUL_SHUTDOWN_SECONDS: 991 },
      'its stop grace is 990 s, but BROKER_GRACEFUL_SHUTDOWN_SECONDS is 991',
    ],
    [{ BROKER_RESULT_TIMEOUT_SECONDS: '15m' }, 'BROKER_RESULT_TIMEOUT_SECONDS must be stated'],
    [{ CIS_SPLIT_WORKER_STOP_GRACE_SECONDS: 2399 }, 'report-split-worker: its stop grace is 2399 s'],
    [{ TEMPORAL_WORKER_GRACEFUL_SHUTDOWN_SECONDS: 341 }, 'video-worker: its stop grace is 340 s'],
  ])('is refused with %j', async (settings, problem) => {
    await expect(proveWith(settings)).rejects.toThrow(problem);
  });

  it.each([
    ['broker: { stop_grace_period: !reset null }', 'broker: its stop grace is 10 s'],
    ['broker: { stop_grace_period: 990ms }', 'broker: its stop grace is 0 s'],
    ['broker: { stop_signal: SIGKILL }', 'broker: its stop signal must be SIGTERM'],
    ['broker: { volumes: ["./quiesce:/run/quiesce"] }', 'broker: /run/quiesce must be mounted read-only'],
    ['broker: { volumes: !override [] }', 'is in no folder mounted from the host'],
    ['broker: { volumes: !override ["./quiesce:/run/qui:ro"] }', 'is in no folder mounted from the host'],
    [
      'broker: { volumes: !override ["./quiesce:/run:ro"], tmpfs: [/run/quiesce] }',
      'is in no folder mounted',
    ],
    ['broker: { volumes: ["./quiesce/marker:/run/quiesce/marker:ro"] }', 'is mounted as a file'],
    ['text-worker: { volumes: ["./other:/run/quiesce:ro"] }', 'The apps watch different markers'],
    ['text-worker: { environment: { CIS_QUIESCE_MARKER_PATH: "" } }', 'CIS_QUIESCE_MARKER_PATH is not set'],
    ['second: { extends: { file: compose.yaml, service: broker } }', 'second watches the marker, but is not'],
  ])('is refused with %s', async (override, problem) => {
    await expect(proveWith({}, `{ ${override} }`)).rejects.toThrow(problem);
  });

  it.each([
    ['', ''],
    ['false', ''],
    ['0', ''],
    ['Off', ''],
    ['true', 'the-secret'],
    ['YES', 'the-secret'],
  ])(
    'gives the media workers, with MEDIA_RESULT_ARTIFACTS_ENABLED=%s, the store secret %p',
    async (flag, held) => {
      await folder.writeEnv({
        MEDIA_RESULT_ARTIFACTS_ENABLED: flag,
        FLOW_ARTIFACTS_SECRET_ACCESS_KEY: 'the-secret',
        FLOW_ARTIFACT_SIGNING_KEYS: 'the-secret',
      });
      await folder.writeOverride();
      const { services } = await folder.composeProject();

      for (const kind of ['audio', 'vision', 'video', 'document']) {
        expect(services[`${kind}-worker`]?.environment).toMatchObject({
          FLOW_ARTIFACTS_SECRET_ACCESS_KEY: held,
          FLOW_ARTIFACT_SIGNING_KEYS: held,
        });
      }
    },
  );

  it('is refused with a MEDIA_RESULT_ARTIFACTS_ENABLED that is neither on nor off', async () => {
    await expect(proveWith({ MEDIA_RESULT_ARTIFACTS_ENABLED: 'maybe' })).rejects.toThrow(
      'MEDIA_RESULT_ARTIFACTS_ENABLED-maybe',
    );
  });

  it('confines every container, provisions first, and keeps Kafka and Prompt Lab behind profiles', async () => {
    await proveWith({});
    const { services } = (await folder.composeConfig('*')) as {
      services: Record<string, { profiles?: string[] }>;
    };
    const { provision, ...apps } = services;
    const confined = {
      read_only: true,
      cap_drop: ['ALL'],
      user: '10001:10001',
      security_opt: ['no-new-privileges:true'],
    };

    expect(provision).toMatchObject({
      ...confined,
      command: ['provision', '--partitions', '6'],
      environment: { CIS_TOPIC_RETENTION_DAYS: '7' },
    });
    for (const [name, service] of Object.entries(apps)) {
      expect(service).toMatchObject({
        ...confined,
        image: `wardian-cis/${name}:local`,
        healthcheck: { test: ['CMD', 'node', '/app/health-check.mjs'] },
        depends_on: { provision: { condition: 'service_completed_successfully' } },
      });
    }
    expect(
      Object.entries(apps).flatMap(([name, { profiles }]) => (profiles ? [[name, ...profiles]] : [])),
    ).toEqual([
      ['broker', 'broker'],
      ['cancellation-worker', 'broker'],
      ['prompt-lab-api', 'prompt-lab'],
    ]);
  });

  it("brings its own servers after trial.sh, which keeps its secrets private and overwrites nobody's", async () => {
    const file = join(folder.path, '.env');
    await rm(file, { force: true });
    await folder.run('sh', 'trial.sh');
    const written = await readFile(file, 'utf8');
    const project = await folder.composeProject();
    const { broker, s3 } = project.services;

    expect((await stat(file)).mode & 0o777).toBe(0o600);
    expect(broker?.environment).toMatchObject({
      KAFKA_BOOTSTRAP_SERVERS: 'kafka:9092',
      FLOW_ARTIFACTS_SECRET_ACCESS_KEY: s3?.environment.MINIO_ROOT_PASSWORD,
      TEMPORAL_PAYLOAD_KEYS: expect.stringMatching(/^trial-1:[0-9a-f]{64}$/) as unknown,
    });
    expect(JSON.stringify(project)).not.toContain('REPLACE_ME');
    expect(prove(plannedApps(project))).toBe(join(folder.path, 'quiesce/marker'));
    expect(publishedAddress(project, String(broker?.environment.TEMPORAL_ADDRESS))).toBe('127.0.0.1:7233');
    await expect(folder.run('sh', 'trial.sh')).rejects.toThrow('.env exists');
    expect(await readFile(file, 'utf8')).toBe(written);
  });
});
