import { PreparationObjects } from '@cis/artifact-store';
import { CisError, explicitMediaResults, payloadBytes } from '@cis/contracts/core';
import { previewFlow, USER_PROMPT_RENDERER_VERSION } from '@cis/reports';
import { Activity, type ActivityContext } from '@cis/worker';
import type {
  PreparationContext,
  PreparedInputs,
  PreparedTransport,
  PrepareSnapshotInput,
} from '@cis/workflows';
import { Injectable } from '@nestjs/common';

function render(input: PrepareSnapshotInput, context: PreparationContext): PreparedInputs {
  const { rendering } = context;
  if (rendering.renderer_version !== USER_PROMPT_RENDERER_VERSION)
    throw new CisError('prompt_lab_renderer_incompatible');
  const request = input.request ?? context.request;
  if (!request) throw new CisError('prompt_lab_artifact_invalid', { qualifier: 'request' });

  const media = explicitMediaResults(request, input.media_processed);
  const preview = previewFlow(request, media, rendering.features, {
    maskIdentifiers: rendering.mask_identifiers,
  });
  // Only the user message is this worker's own work.
  const requests = preview.requests.map(({ step, messages }) => ({
    step,
    prompt_version: rendering.prompt_version,
    messages: [
      { role: 'system', content: rendering.system_prompt },
      ...messages.filter(({ role }) => role === 'user'),
    ],
    response_schema: rendering.response_schema,
    model_parameters: rendering.model_parameters,
  }));
  return { media, preview: { ...preview, requests } };
}

/** Has neither settings nor a model to ask: all that it renders with is pinned in the context. */
@Injectable()
export class SnapshotActivities {
  constructor(private readonly objects: PreparationObjects) {}

  @Activity('prepare_prompt_lab_snapshot_inputs')
  async prepare(input: PrepareSnapshotInput, { signal }: ActivityContext): Promise<PreparedTransport> {
    const context = await this.objects.read('context', input, input.context_ref, signal);
    const prepared = render(input, context as PreparationContext);
    return payloadBytes({ prepared, context_ref: input.context_ref }) <= input.result_budget_bytes
      ? { prepared }
      : { prepared_ref: await this.objects.write('prepared', input, prepared, signal) };
  }
}
