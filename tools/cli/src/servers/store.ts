import { ArtifactSettings, ArtifactStore, Bucket, Tombstones } from '@cis/artifact-store';
import { FeatureSettings, loadSettings } from '@cis/runtime';
import type { FoundSettings } from '../settings/find-settings';

/** The object store for one command. It connects at the first call. */
export class Store implements Disposable {
  readonly settings: ArtifactSettings;
  readonly features: FeatureSettings;
  readonly bucket: Bucket;
  readonly artifacts: ArtifactStore;

  constructor({ variables }: FoundSettings) {
    const read = loadSettings([ArtifactSettings, FeatureSettings], variables);
    this.settings = read(ArtifactSettings);
    this.features = read(FeatureSettings);
    this.bucket = new Bucket(this.settings);
    this.artifacts = new ArtifactStore(this.bucket, this.settings, this.features);
  }

  /** Looks whatever FLOW_CANCELLATION_ENABLED says, since an operator's shell may lack that switch. */
  async isCanceled(runId: string): Promise<boolean> {
    return this.settings.configured && new Tombstones(this.bucket, this.settings).exists(runId);
  }

  [Symbol.dispose](): void {
    this.bucket.close();
  }
}
