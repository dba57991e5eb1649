import { ArtifactStore, BucketLifecycle } from '@cis/artifact-store';
import {
  addressOf,
  CisError,
  ERROR_AREAS,
  failedMedia,
  fitMediaResult,
  type FlowArtifactRef,
  hasErrorCode,
  MAX_TAG_CHARACTERS,
  type MediaActivityInput,
  type MediaInsight,
  type MediaIssue,
  type MediaResult,
  type ModelTrace,
  payloadBytes,
  sumUsage,
  type UnreadCause,
  unreadIssue,
} from '@cis/contracts/core';
import { errorFields, type Logger } from '@cis/runtime';
import { Injectable, type OnModuleInit } from '@nestjs/common';
import { MediaResultSettings } from './media-result.settings';
import { holdsDataUrl, withoutDebug, withoutSources } from './sanitize';

export interface MediaFindings {
  insight: MediaInsight;
  issues?: MediaIssue[];
  /** Each cause makes the item cut. An entry that is false is ignored. */
  unread?: (UnreadCause | false | undefined)[];
  truncated?: boolean;
  /** What people wrote into the file about it, a line for each tag. */
  tags?: string[];
  traces?: ModelTrace[];
}

interface Attempt {
  signal: AbortSignal;
  logger: Logger;
}

/** Tags go with a document's text, where every reader of an insight already looks. */
function withTags({ tags = [], ...findings }: MediaFindings): MediaFindings {
  if (tags.length === 0) return findings;
  const { insight, unread = [] } = findings;
  const lines = [...new Set(tags)].join('\n');
  const section = `[File tags]\n${lines.slice(0, MAX_TAG_CHARACTERS).toWellFormed()}`;
  return {
    ...findings,
    insight: { ...insight, text_excerpt: [insight.text_excerpt ?? [], section].flat().join('\n') },
    unread: [...unread, lines.length > MAX_TAG_CHARACTERS && 'text_limit'],
  };
}

function completedResult(input: MediaActivityInput, findings: MediaFindings): MediaResult {
  const { traces = [] } = findings;
  const unread = [...(findings.unread ?? []), holdsDataUrl(findings.insight) && ('encoded_section' as const)];
  const causes = [...new Set(unread)].flatMap((cause) => (cause ? unreadIssue(cause) : []));
  const issues = [...(findings.issues ?? []), ...causes];
  const truncated = findings.truncated === true || causes.length > 0;
  const sourceUrls = [input.media_url ?? [], input.links ?? []].flat();
  return {
    ...addressOf(input),
    status: 'completed',
    insight: withoutSources(findings.insight, sourceUrls),
    ...(issues.length > 0 && { issues }),
    ...(truncated && { truncated }),
    ...(traces.length > 0 && {
      usage: sumUsage(traces.map(({ usage }) => usage)),
      traces: withoutSources(traces, sourceUrls),
    }),
  };
}

/** An item that is given up on goes unread, so even a provider's rejection is worth the second attempt. */
function retryingProviderErrors(error: unknown): unknown {
  const fromProvider =
    error instanceof CisError && error.code in ERROR_AREAS.Models && error.code !== 'provider_not_configured';
  if (!fromProvider || error.transient) return error;
  return new CisError(error.code, { qualifier: error.qualifier, cause: error.cause, transient: true });
}

/** Every media activity ends here, where its findings become a result that may enter Temporal's history. */
@Injectable()
export class MediaResults implements OnModuleInit {
  constructor(
    private readonly settings: MediaResultSettings,
    private readonly store: ArtifactStore,
    private readonly lifecycle: BucketLifecycle,
  ) {}

  async onModuleInit(): Promise<void> {
    if (this.settings.MEDIA_RESULT_ARTIFACTS_ENABLED)
      await this.lifecycle.requireOnceReachable('media_processed');
  }

  /** `analyse` gives a whole result where it leaves the file to another activity. */
  async of(
    input: MediaActivityInput,
    attempt: Attempt,
    analyse: () => Promise<MediaFindings | MediaResult>,
  ): Promise<MediaResult> {
    let result: MediaResult;
    try {
      const outcome = await analyse();
      result = 'status' in outcome ? outcome : completedResult(input, withTags(outcome));
    } catch (error) {
      if (attempt.signal.aborted) throw error;
      // These two are findings about the item and not faults of the attempt.
      if (!hasErrorCode(error, 'no_audio_track', 'provider_content_refused'))
        throw retryingProviderErrors(error);
      attempt.logger.info('media_not_analysed', { media_type: input.media_type, error_code: error.wireCode });
      return failedMedia(input, error.wireCode);
    }
    if (payloadBytes(result) <= input.result_budget_bytes) return result;

    const artifact_ref = await this.storeAuditCopy(input, result, attempt);
    return fitMediaResult({ ...result, artifact_ref }, input.result_budget_bytes);
  }

  private async storeAuditCopy(
    input: MediaActivityInput,
    result: MediaResult,
    { signal, logger }: Attempt,
  ): Promise<FlowArtifactRef | undefined> {
    const partlyRefused = result.issues?.some(({ error_code }) => error_code === 'provider_content_refused');
    if (!this.settings.MEDIA_RESULT_ARTIFACTS_ENABLED || partlyRefused) return undefined;
    try {
      this.lifecycle.assertConfirmed('media_processed');
      const body = Buffer.from(JSON.stringify(withoutDebug(result)));
      // The write is tried once, because the analysis is paid for and must not run out of time waiting for its copy.
      return await this.store.write({ kind: 'media_processed', scope: input, body }, { signal, attempts: 1 });
    } catch (error) {
      signal.throwIfAborted();
      logger.warn('media_audit_copy_failed', errorFields(error));
      return undefined;
    }
  }
}
