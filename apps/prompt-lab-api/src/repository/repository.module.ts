import { access, constants, mkdir } from 'node:fs/promises';
import { ArtifactSettings } from '@cis/artifact-store';
import { SettingsError } from '@cis/runtime';
import { Module } from '@nestjs/common';
import { LabSettings } from '../lab.settings';
import { Documents } from './documents';
import { FilesystemBlobStore } from './filesystem-blob-store';
import { Notes } from './notes';
import { Purges } from './purges';
import { Records } from './records';
import { Recoveries } from './recoveries';
import { RunQueue } from './run-queue';
import { S3BlobStore } from './s3-blob-store';
import { BlobStore } from './blob-store';
import { SnapshotRepository } from './snapshot-repository';

async function openBlobStore(lab: LabSettings, store: ArtifactSettings): Promise<BlobStore> {
  if (lab.CIS_PROMPT_LAB_REPOSITORY === 's3') {
    const FLOW_ARTIFACTS_BUCKET = lab.CIS_PROMPT_LAB_BUCKET ?? store.FLOW_ARTIFACTS_BUCKET;
    return new S3BlobStore(Object.assign(new ArtifactSettings(), store, { FLOW_ARTIFACTS_BUCKET }));
  }
  const directory = lab.CIS_PROMPT_LAB_DIRECTORY ?? '';
  try {
    await mkdir(directory, { recursive: true, mode: 0o700 });
    await access(directory, constants.W_OK);
  } catch {
    throw new SettingsError(['CIS_PROMPT_LAB_DIRECTORY must be a directory that this process can write to']);
  }
  return new FilesystemBlobStore(directory);
}

const PARTS = [Notes, Purges, Records, Recoveries, RunQueue, SnapshotRepository];

@Module({
  providers: [
    { provide: BlobStore, useFactory: openBlobStore, inject: [LabSettings, ArtifactSettings] },
    Documents,
    ...PARTS,
  ],
  exports: PARTS,
})
export class RepositoryModule {}
