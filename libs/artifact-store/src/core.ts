// This part of the library loads no Nest, so the client package may import it.
export { ArtifactSettings } from './artifact.settings';
export { ArtifactStore } from './artifact-store';
export { Bucket } from './bucket';
export { type ArtifactScope, areaPrefix, UNSIGNED_INPUT_PREFIX } from './layout';
export { Tombstones } from './tombstones';
