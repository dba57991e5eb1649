import { cp as copy } from 'node:fs/promises';
import { join } from 'node:path';
import { ControlPlane, serveOnLoopback, startSystem, type TestSystem } from '@cis/e2e';
import { workspacePath } from '@cis/stack';
import sharp from 'sharp';
import { HEALTHY_PROVIDER, Nemesis } from './nemesis';
import { KafkaObserver } from './observe/kafka-observer';
import { ModelTap } from './observe/model-tap';
import { Replicas } from './replicas';
import { BROKERS, PARTITIONS } from './topology';
import { PARTITION_TARGET_BYTES, Workload } from './workload';

export interface StageOptions {
  /** Where the logs are kept when the stage is taken down. */
  directory: string;
  commitEarly: boolean;
}

/** A whole system on servers of its own, with all that drives and watches it. */
export interface Stage extends AsyncDisposable {
  system: TestSystem;
  cp: ControlPlane;
  replicas: Replicas;
  tap: ModelTap;
  kafka: KafkaObserver;
  workload: Workload;
  nemesis: Nemesis;
}

async function serveImage() {
  const image = await sharp({ create: { width: 64, height: 64, channels: 3, background: 'teal' } })
    .jpeg()
    .toBuffer();
  return serveOnLoopback((_, response) => response.writeHead(200, { connection: 'close' }).end(image));
}

export async function setStage({ directory, commitEarly }: StageOptions): Promise<Stage> {
  await using started = new AsyncDisposableStack();
  const media = started.adopt(await serveImage(), (server) => server.close());
  const env = {
    MEDIA_ALLOWED_PRIVATE_HOSTS: new URL(media.url).host,
    REPORT_PARTITION_TARGET_BYTES: String(PARTITION_TARGET_BYTES),
    OPENROUTER_TIMEOUT_SECONDS: '6',
  };
  const preload = `--require ${JSON.stringify(workspacePath('dist/tools/chaos/commit-early.js'))}`;
  const appEnv = { broker: { NODE_OPTIONS: commitEarly ? preload : undefined } };
  const system = started.use(
    await startSystem({ apps: [], env, appEnv, ownServers: true, partitions: PARTITIONS }),
  );
  started.defer(() => copy(join(system.directory, 'logs'), join(directory, 'logs'), { recursive: true }));

  await system.provider.behave(HEALTHY_PROVIDER);
  const tap = started.use(await ModelTap.start(system.provider.url));
  const replicas = started.use(
    await Replicas.start(system, (replica) => ({
      OPENROUTER_BASE_URL: tap.baseUrlFor(replica),
      // One broker stores every result, which gives cancellations uploads to race.
      BROKER_KAFKA_INLINE_RESULT_MAX_BYTES: replica === BROKERS[0] ? '100' : undefined,
    })),
  );
  const kafka = started.use(await KafkaObserver.start(system));
  const cp = new ControlPlane(system);
  const workload = new Workload(system, cp, `${media.url}/photo.jpg`);
  const nemesis = new Nemesis(system, replicas);
  const parts = started.move();
  return {
    system,
    cp,
    replicas,
    tap,
    kafka,
    workload,
    nemesis,
    [Symbol.asyncDispose]: () => parts.disposeAsync(),
  };
}
