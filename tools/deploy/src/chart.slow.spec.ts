import { TASK_QUEUES } from '@cis/workflows';
import { DeployFolder } from './deploy-folder';
import { ADDRESSES, containersOf, environmentOf, type Manifest, ofKind } from './manifests';

const OAUTH = {
  KAFKA_SASL_MECHANISM: 'oauthbearer',
  KAFKA_SASL_OAUTH_TOKEN_URL: 'https://login.example/token',
};

describe('the Helm chart', () => {
  let folder: DeployFolder;
  const render = (values: object = {}, ...args: string[]) =>
    folder.helmTemplate([{ settings: ADDRESSES }, values], ...args);
  const each = <T>(objects: Record<string, Manifest>, part: (object: Manifest) => T) =>
    Object.fromEntries(Object.entries(objects).map(([name, object]) => [name, part(object)]));
  const graces = async (values?: object) =>
    each(
      ofKind(await render(values), 'Deployment'),
      ({ spec }) => spec?.template?.spec.terminationGracePeriodSeconds,
    );

  beforeAll(async () => {
    folder = await DeployFolder.create();
  }, 600_000);
  afterAll(() => folder[Symbol.asyncDispose]());

  it('derives each grace period from the drain budget, and that from the timeouts', async () => {
    const longer = {
      settings: {
        BROKER_SPLIT_RESULT_TIMEOUT_SECONDS: 1500,
        REPORT_REDUCE_ACTIVITY_TIMEOUT_SECONDS: 1_000_000,
      },
      apps: { 'video-worker': { settings: { TEMPORAL_WORKER_GRACEFUL_SHUTDOWN_SECONDS: 600 } } },
    };

    expect(await graces()).toMatchObject({
      broker: 990,
      'cancellation-worker': 60,
      'analyze-api': 30,
      'orchestration-worker': 60,
      'text-worker': 340,
      'report-split-worker': 2430,
    });
    expect(await graces(longer)).toMatchObject({
      broker: 1590,
      'report-split-worker': 1_000_090,
      'video-worker': 630,
      'audio-worker': 340,
    });
  });

  it('confines, probes and protects every app, holds no secret, and provisions first', async () => {
    const objects = await render();
    const apps = Object.keys(ofKind(objects, 'Deployment'));

    expect(ofKind(objects, 'Secret')).toEqual({});
    expect(Object.keys(ofKind(objects, 'PodDisruptionBudget'))).toEqual(apps);
    expect(Object.keys(ofKind(objects, 'NetworkPolicy'))).toEqual([...apps, 'provision']);
    expect(ofKind(objects, 'Job').provision?.metadata.annotations?.['helm.sh/hook']).toBe(
      'pre-install,pre-upgrade',
    );
    for (const container of containersOf(objects).filter(({ name }) => apps.includes(name))) {
      expect(container).toMatchObject({
        image: `wardian-cis/${container.name}:local`,
        securityContext: { readOnlyRootFilesystem: true, capabilities: { drop: ['ALL'] } },
        livenessProbe: { httpGet: { path: '/healthz' } },
        readinessProbe: { httpGet: { path: '/readyz' } },
        volumeMounts: [{ mountPath: '/tmp' }, { mountPath: '/run/quiesce', readOnly: true }],
      });
    }
  });

  it('sets a retention on the topics that carry chats, unless told to leave it', async () => {
    const days = async (values?: object) =>
      containersOf(await render(values)).flatMap(
        (each) => environmentOf(each).CIS_TOPIC_RETENTION_DAYS ?? [],
      );

    expect(await days()).toEqual(['7']);
    expect(await days({ provision: { topicRetentionDays: null } })).toEqual([]);
  });

  it("passes values on as they were written, and lets an app's own override them", async () => {
    const settings = {
      REPORT_MODEL: 'a: "b"\n$(GROQ_API_KEY) {{ . }}',
      LINK_MAX_BYTES: 20_000_000,
      REPORT_TEMPERATURE: 0.5,
    };
    const own = {
      settings: { CONTENT_TRUST_EVALUATOR_ENABLED: false },
      secrets: { OPENROUTER_API_KEY: { name: 'reports', key: 'token' } },
    };
    const containers = containersOf(await render({ settings, apps: { 'text-worker': own } }));
    const environment = (app: string) =>
      containers
        .filter(({ name }) => name === app)
        .map((container) => environmentOf(container, { token: 'own' }))[0];

    expect(environment('text-worker')).toMatchObject({
      REPORT_MODEL: settings.REPORT_MODEL,
      LINK_MAX_BYTES: '20000000',
      REPORT_TEMPERATURE: '0.5',
      CONTENT_TRUST_EVALUATOR_ENABLED: 'false',
      OPENROUTER_API_KEY: 'own',
    });
    expect(environment('video-worker')).toMatchObject({
      CONTENT_TRUST_EVALUATOR_ENABLED: 'true',
      OPENROUTER_API_KEY: undefined,
    });
  });

  it('lets nobody into a worker, and an app out only to what it uses', async () => {
    const policies = ofKind(await render(), 'NetworkPolicy');
    const reaching = (text: string) =>
      Object.keys(policies).filter((name) => JSON.stringify(policies[name]?.spec).includes(text));

    expect(reaching('"ingress"')).toEqual(['analyze-api']);
    expect(reaching('9092')).toEqual(['broker', 'cancellation-worker', 'provision']);
    expect(reaching('"port":80}')).toEqual([
      'audio-worker',
      'document-worker',
      'text-worker',
      'video-worker',
      'vision-worker',
    ]);
    expect(reaching('9000')).not.toContain('document-worker');
    expect(reaching('443')).not.toContain('orchestration-worker');
  });

  it('scales the broker on its lag and each worker on its queue, logging in as they do', async () => {
    const objects = await render({
      keda: { enabled: true },
      settings: {
        KAFKA_TLS_ENABLED: true,
        KAFKA_TLS_CA_FILE: '/run/tls/kafka/ca.crt',
        KAFKA_SASL_MECHANISM: 'scram-sha-512',
        KAFKA_SASL_USERNAME: 'cis',
      },
      secrets: {
        KAFKA_SASL_PASSWORD: { name: 'kafka', key: 'password' },
        TEMPORAL_API_KEY: { name: 'temporal' },
      },
      tlsSecrets: { kafka: 'kafka-tls' },
    });
    const triggers = each(
      ofKind(objects, 'ScaledObject'),
      ({ spec }) => (spec?.triggers as { metadata: { taskQueue?: string } }[])[0],
    );
    const logins = each(ofKind(objects, 'TriggerAuthentication'), ({ spec }) => spec);

    expect(
      Object.values(triggers)
        .flatMap((trigger) => trigger?.metadata.taskQueue ?? [])
        .sort(),
    ).toEqual(Object.values(TASK_QUEUES).sort());
    expect(triggers).toMatchObject({
      broker: {
        type: 'kafka',
        metadata: {
          consumerGroup: 'wardian-cis-flow-runs',
          lagThreshold: '64',
          sasl: 'scram_sha512',
          tls: 'enable',
        },
      },
      'orchestration-worker': {
        type: 'temporal',
        metadata: { queueTypes: 'workflow', namespace: 'wardian-cis' },
      },
      'text-worker': {
        authenticationRef: { name: 'cis-text-worker' },
        metadata: { queueTypes: 'activity', targetQueueSize: '32' },
      },
    });
    expect(logins).toMatchObject({
      broker: {
        secretTargetRef: [
          { parameter: 'password', name: 'kafka', key: 'password' },
          { parameter: 'ca', name: 'kafka-tls', key: 'ca.crt' },
        ],
        env: [{ parameter: 'username', name: 'KAFKA_SASL_USERNAME' }],
      },
      'text-worker': {
        secretTargetRef: [{ parameter: 'apiKey', name: 'temporal', key: 'TEMPORAL_API_KEY' }],
      },
    });
    expect(ofKind(objects, 'Deployment').broker?.spec).not.toHaveProperty('replicas');
    expect(
      containersOf(objects)
        .filter((container) => JSON.stringify(container.volumeMounts).includes('/run/tls/kafka'))
        .map(({ name }) => name),
    ).toEqual(['broker', 'cancellation-worker', 'provision']);
  });

  it("mounts the operator's files where a setting can name them", async () => {
    const objects = await render({ filesConfigMap: 'crisis-lines' });

    expect(JSON.stringify(ofKind(objects, 'Deployment')['text-worker'])).toContain(
      '{"name":"files","configMap":{"name":"crisis-lines"}}',
    );
    expect(containersOf(objects).find(({ name }) => name === 'text-worker')?.volumeMounts).toContainEqual({
      name: 'files',
      mountPath: '/run/files',
      readOnly: true,
    });
  });

  it('quiesces without restarting a pod, and replaces only behind the barrier', async () => {
    const inPhase = (phase: string) => render({ rollout: { phase }, keda: { enabled: true } });
    const [serving, quiesced, replacing] = await Promise.all([
      inPhase('serving'),
      inPhase('quiesced'),
      inPhase('replacing'),
    ]);
    const state = (objects: unknown[]) => ({
      marker: ofKind(objects, 'ConfigMap').quiesce?.data?.marker !== undefined,
      paused: ofKind(objects, 'ScaledObject').broker?.metadata.annotations !== undefined,
      jobs: Object.keys(ofKind(objects, 'Job')),
    });
    const pods = (objects: unknown[]) => each(ofKind(objects, 'Deployment'), ({ spec }) => spec?.template);

    expect([serving, quiesced, replacing].map(state)).toEqual([
      { marker: false, paused: false, jobs: ['provision'] },
      { marker: true, paused: true, jobs: ['provision'] },
      { marker: true, paused: true, jobs: ['barrier', 'provision'] },
    ]);
    expect([pods(quiesced), pods(replacing)]).toEqual([pods(serving), pods(serving)]);
    expect(ofKind(replacing, 'Deployment')).toMatchObject({
      'text-worker': { spec: { strategy: { type: 'Recreate' } } },
      'cancellation-worker': { spec: { replicas: 0 } },
    });
  });

  it('stops the launchers behind a barrier, and every app without one', async () => {
    const inPhase = async (phase: string, enabled: boolean) => {
      const objects = await render({ rollout: { phase }, keda: { enabled } });
      const scalers = ofKind(objects, 'ScaledObject');
      const deployments = Object.entries(ofKind(objects, 'Deployment'));
      const isStopped = ([name, { spec }]: [string, Manifest]) =>
        spec?.replicas === 0 ||
        scalers[name]?.metadata.annotations?.['autoscaling.keda.sh/paused-replicas'] === '0';
      return {
        stopped: deployments.filter(isStopped).map(([name]) => name),
        jobs: Object.keys(ofKind(objects, 'Job')),
        marker: ofKind(objects, 'ConfigMap').quiesce?.data?.marker,
      };
    };
    const apps = Object.keys(ofKind(await render(), 'Deployment'));

    for (const keda of [false, true]) {
      expect(await inPhase('closed', keda)).toEqual({
        stopped: ['analyze-api', 'broker', 'cancellation-worker'],
        jobs: ['barrier'],
        marker: 'closed',
      });
      expect(await inPhase('stopped', keda)).toEqual({ stopped: apps, jobs: [], marker: 'stopped' });
    }
  });

  it('keeps the node autoscaler from evicting a worker that drains for longer than it waits', async () => {
    const safeToEvict = 'cluster-autoscaler.kubernetes.io/safe-to-evict';
    const kept = async (values?: object) =>
      Object.entries(ofKind(await render(values), 'Deployment'))
        .filter(([, { spec }]) => JSON.stringify(spec).includes(`"${safeToEvict}":"false"`))
        .map(([name]) => name);
    const apps = {
      'report-split-worker': { podAnnotations: { [safeToEvict]: 'true' } },
      'video-worker': { settings: { TEMPORAL_WORKER_GRACEFUL_SHUTDOWN_SECONDS: 600 } },
    };

    expect(await kept()).toEqual(['report-split-worker']);
    expect(await kept({ apps })).toEqual(['video-worker']);
  });

  it("lets the apps that take an AWS role, and no others, reach EKS Pod Identity's agent", async () => {
    const reaching = async (settings: object) => {
      const objects = await render({ settings }, '--api-versions=cilium.io/v2/CiliumNetworkPolicy');
      const names = Object.entries(ofKind(objects, 'NetworkPolicy'))
        .filter(([, { spec }]) => JSON.stringify(spec).includes('170.23/32'))
        .map(([name]) => name);
      expect(Object.keys(ofKind(objects, 'CiliumNetworkPolicy'))).toEqual(names);
      return names;
    };

    expect(await reaching({ FLOW_ARTIFACTS_USE_ROLE: 'false' })).toEqual([]);
    expect(await reaching({ KAFKA_SASL_MECHANISM: 'aws-msk-iam' })).toEqual([
      'broker',
      'cancellation-worker',
      'provision',
    ]);
    expect(await reaching({ FLOW_ARTIFACTS_USE_ROLE: true })).toEqual([
      'analyze-api',
      'broker',
      'cancellation-worker',
      'report-split-worker',
      'text-worker',
      'provision',
    ]);
  });

  it('has KEDA log in to Kafka by a token, as the broker does', async () => {
    const login = async (settings: object, values?: object) => {
      const objects = await render({ keda: { enabled: true }, settings, ...values });
      const [trigger] = ofKind(objects, 'ScaledObject').broker?.spec?.triggers as object[];
      return { ...trigger, ...ofKind(objects, 'TriggerAuthentication').broker?.spec };
    };

    expect(
      await login({ KAFKA_SASL_MECHANISM: 'aws-msk-iam', KAFKA_SASL_AWS_REGION: 'eu-west-1' }),
    ).toMatchObject({
      metadata: { sasl: 'oauthbearer', saslTokenProvider: 'aws_msk_iam', awsRegion: 'eu-west-1' },
      authenticationRef: { name: 'cis-broker' },
      podIdentity: { provider: 'aws' },
    });
    const values = {
      secrets: { KAFKA_SASL_PASSWORD: { name: 'kafka' } },
      networkPolicy: { egress: { kafkaTokens: [{ ports: [{ port: 8443 }] }] } },
    };
    expect(await login({ ...OAUTH, KAFKA_SASL_USERNAME: 'cis' }, values)).toMatchObject({
      metadata: { sasl: 'oauthbearer' },
      secretTargetRef: [{ parameter: 'password' }],
      env: [
        { parameter: 'oauthTokenEndpointUri', name: 'KAFKA_SASL_OAUTH_TOKEN_URL' },
        { parameter: 'username' },
      ],
    });
  });

  it('offers the scraping, the alert rules and the dashboard', async () => {
    const objects = await render(
      { monitoring: { podMonitor: true }, networkPolicy: { scrapers: [{ namespaceSelector: {} }] } },
      '--set-file=monitoring.alerts=monitoring/alerts.yml,monitoring.dashboard=monitoring/dashboard.json',
    );

    expect(ofKind(objects, 'PodMonitor').cis?.spec).toMatchObject({
      podMetricsEndpoints: [{ port: 'http' }],
    });
    expect(ofKind(objects, 'PrometheusRule').cis?.spec).toHaveProperty('groups.0.rules');
    expect(JSON.parse(ofKind(objects, 'ConfigMap').dashboard?.data?.['cis.json'] ?? '')).toHaveProperty(
      'panels',
    );
    expect(ofKind(objects, 'NetworkPolicy').broker?.spec).toHaveProperty('ingress.0.from', [
      { namespaceSelector: {} },
    ]);
  });

  it.each<[object, string]>([
    [{ settings: { OPENROUTER_API_KEY: 'in clear' } }, "invalid propertyName 'OPENROUTER_API_KEY'"],
    [{ secrets: { WAHA_API_KEY: 'in clear' } }, "'/secrets/WAHA_API_KEY': got string, want object"],
    [{ settings: { TEMPORAL_ADDRESS: null } }, 'TEMPORAL_ADDRESS'],
    [
      { settings: { KAFKA_BOOTSTRAP_SERVERS: 'PLAINTEXT://kafka:9092' } },
      "'/settings/KAFKA_BOOTSTRAP_SERVERS'",
    ],
    [{ settings: { MEDIA_RESULT_ARTIFACTS_ENABLED: 'false' } }, 'got string, want boolean'],
    [{ settings: { BROKER_RESULT_TIMEOUT_SECONDS: '15m' } }, 'got string, want integer'],
    [{ settings: { DEV_MODE: true } }, "invalid propertyName 'DEV_MODE'"],
    [
      { apps: { broker: { settings: { PRIVACY_MODE: 'protected' } } } },
      "invalid propertyName 'PRIVACY_MODE'",
    ],
    [{ apps: { broker: { replica: 3 } } }, "invalid propertyName 'replica'"],
    [{ apps: { brokers: {} } }, "'brokers' not allowed"],
    [{ apps: { 'prompt-lab-api': { replicas: 2 } } }, 'value must be 1'],
    [{ networkPolicy: { egress: { kafka: [{ to: [] }] } } }, 'minItems'],
    [{ settings: { BROKER_GRACEFUL_SHUTDOWN_SECONDS: 959 } }, 'of broker is 959, and must be at least 960'],
    [{ settings: { TEMPORAL_WORKER_GRACEFUL_SHUTDOWN_SECONDS: 600 } }, 'of report-split-worker is 600'],
    [
      { settings: { CONTROL_PLANE_FENCE_URL: 'https://cp.example' } },
      'needs a rule in networkPolicy.egress.controlPlane',
    ],
    [{ settings: OAUTH }, 'needs a rule in networkPolicy.egress.kafkaTokens'],
    [{ keda: { enabled: true }, apps: { broker: { replicas: 7 } } }, 'maxReplicas is below its replicas'],
  ])('refuses %j', async (values, problem) => {
    await expect(render(values)).rejects.toThrow(problem);
  });
});
