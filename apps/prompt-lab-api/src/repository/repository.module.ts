import { access, constants, mkdir } from 'node:fs/promises';
import { ArtifactSettings } from '@cis/artifact-store';
import { SettingsError } from '@cis/runtime';
import { Module } from '@nestjs/common';
import { LabSettings } from '../lab.settings';
import { Documents } from './documents';
import { FilesystemShelf } from './filesystem-shelf';
import { Purges } from './purges';
import { Records } from './records';
import { Recoveries } from './recoveries';
import { S3Shelf } from './s3-shelf';
import { Shelf } from './shelf';
import { SnapshotRepository } from './snapshot-repository';

async function openShelf(lab: LabSettings, store: ArtifactSettings): Promise<Shelf> {
  if (lab.CIS_PROMPT_LAB_REPOSITORY === 's3') {
    const FLOW_ARTIFACTS_BUCKET = lab.CIS_PROMPT_LAB_BUCKET ?? store.FLOW_ARTIFACTS_BUCKET;
    return new S3Shelf(Object.assign(new ArtifactSettings(), store, { FLOW_ARTIFACTS_BUCKET }));
  }
  const directory = lab.CIS_PROMPT_LAB_DIRECTORY ?? '';
  try {
    await mkdir(directory, { recursive: true, mode: 0o700 });
    await access(directory, constants.W_OK);
  } catch {
    throw new SettingsError(['CIS_PROMPT_LAB_DIRECTORY must be a directory that this process can write to']);
  }
  return new FilesystemShelf(directory);
}

const PARTS = [Purges, Records, Recoveries, SnapshotRepository];

@Module({
  providers: [
    { provide: Shelf, useFactory: openShelf, inject: [LabSettings, ArtifactSettings] },
    Documents,
    ...PARTS,
  ],
  exports: PARTS,
})
export class RepositoryModule {}
