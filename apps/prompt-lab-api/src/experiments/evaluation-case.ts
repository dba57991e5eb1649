import type { Flow } from '@cis/contracts/core';
import type { EvaluationCase } from '@cis/prompt-lab-contract';
import { type SnapshotContent, withAllMedia } from '../snapshots/snapshot-content';

export function evaluationCaseOf(snapshotId: string, content: SnapshotContent, flow: Flow): EvaluationCase {
  return {
    format: 'cis.eval-case.v1',
    id: `lab-${snapshotId}`,
    request: withAllMedia(content.request, flow),
    // An evaluation pays for no media, and its figures must not say that it did.
    media_results: content.media.map(({ usage, traces, artifact_ref, ...result }) => result),
    features: content.features,
    labels: null,
  };
}
