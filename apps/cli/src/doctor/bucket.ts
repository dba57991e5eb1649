import { randomUUID } from 'node:crypto';
import { HeadBucketCommand } from '@aws-sdk/client-s3';
import { areaPrefix, BucketLifecycle, RunEraser } from '@cis/artifact-store';
import { ARTIFACT_KINDS } from '@cis/contracts';
import { SettingsError } from '@cis/runtime';
import { causeOf } from '../explain';
import { commandLine } from '../invocation';
import { within } from '../servers/deadline';
import { Store } from '../servers/store';
import { type DoctorContext, failed, type Finding, ok, warning } from './finding';

/** Runs the apps' own start-up check of retention for every area. */
async function checkLifecycle({ bucket, settings }: Store): Promise<Finding[]> {
  if (settings.FLOW_ARTIFACTS_LIFECYCLE_VERIFIED)
    return [ok('FLOW_ARTIFACTS_LIFECYCLE_VERIFIED vouches for the lifecycle rules')];
  const lifecycle = new BucketLifecycle(bucket, settings);
  const problems = await Promise.all(
    ARTIFACT_KINDS.map((area) =>
      lifecycle.require(area).then(
        () => [],
        (error: unknown) => {
          if (error instanceof SettingsError) return error.problems;
          throw error;
        },
      ),
    ),
  );
  if (problems.flat().length === 0) return [ok('Its lifecycle rules expire every area in time')];
  return problems.flat().map((problem) => failed(problem, `Run: ${commandLine('provision')}`));
}

/** Only a real erasure shows a missing permission, an object lock or a call that the store lacks. */
async function checkErasure({ bucket }: Store): Promise<Finding> {
  // A probe that cannot be erased expires with this area.
  const prefix = `${areaPrefix('flow_result')}doctor-${randomUUID()}/`;
  const cannot = (why: string) =>
    failed(
      `The store cannot erase: ${why}`,
      'Grant the permissions in docs/operate/object-store.md, and lift any object lock. Until then, cancelled chats stay until they expire.',
    );
  let step = 'written';
  try {
    await bucket.put({ Key: `${prefix}probe`, Body: 'probe' }, { attempts: 1 });
    step = 'listed or deleted';
    const { deleted, complete } = await new RunEraser(bucket).eraseBelow([prefix]);
    return complete && deleted > 0
      ? ok('A probe object was written and erased')
      : cannot('a probe object, or a version of it, stays');
  } catch (error) {
    return cannot(`a probe object could not be ${step} (${causeOf(error)})`);
  }
}

async function examine(store: Store): Promise<Finding[]> {
  const { bucket } = store;
  await bucket.call(
    (client, request) => client.send(new HeadBucketCommand({ Bucket: bucket.name }), request),
    { attempts: 1 },
  );
  return [
    ok(`${bucket.name} exists and takes these credentials`),
    ...(await checkLifecycle(store)),
    await checkErasure(store),
  ];
}

function findingOf(cause: string, bucket: string): Finding {
  if (cause === 'HTTP 404')
    return failed(
      `The bucket ${bucket} does not exist`,
      `Correct FLOW_ARTIFACTS_BUCKET, or run: ${commandLine('provision')}`,
    );
  if (cause === 'HTTP 403') {
    return failed(
      `The store refuses access to ${bucket}`,
      'Check FLOW_ARTIFACTS_ACCESS_KEY_ID and FLOW_ARTIFACTS_SECRET_ACCESS_KEY, or the role, and their policy.',
    );
  }
  return failed(
    `The store is unavailable (${cause})`,
    'Check that it runs, and FLOW_ARTIFACTS_ENDPOINT and FLOW_ARTIFACTS_REGION.',
  );
}

export async function checkBucket({ found, timeoutSeconds }: DoctorContext): Promise<Finding[]> {
  using store = new Store(found);
  if (!store.settings.configured) {
    return [
      warning(
        'There is no object store, so no large request, and no tombstone of a cancellation',
        'Set FLOW_ARTIFACTS_ENDPOINT and its credentials.',
      ),
    ];
  }
  return await within(timeoutSeconds, examine(store)).catch((error: unknown) => [
    findingOf(causeOf(error), store.bucket.name),
  ]);
}
