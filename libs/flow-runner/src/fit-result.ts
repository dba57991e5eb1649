import {
  CisError,
  FAN_IN_PROJECTIONS,
  type FlowRunResult,
  type MediaResult,
  type ModelTrace,
  payloadBytes,
  projectMediaResult,
  withoutInsight,
} from '@cis/contracts/core';

type Reduction = (result: FlowRunResult) => FlowRunResult;

function withoutCapture({ debug, ...trace }: ModelTrace): ModelTrace {
  return debug === undefined ? trace : { ...trace, debug_omitted: true };
}

const eachMedia =
  (reduce: (media: MediaResult) => MediaResult): Reduction =>
  (result) => ({ ...result, media_processed: result.media_processed.map(reduce) });

const withoutReportCaptures: Reduction = ({ metadata, ...result }) => ({
  ...result,
  metadata: { ...metadata, traces: metadata.traces.map(withoutCapture) },
});

const withoutShadowReport: Reduction = (result) => {
  const { shadow } = result.metadata;
  if (!shadow?.output) return result;
  const omitted = { model: shadow.model, error_code: 'report_result_too_large' };
  return { ...result, metadata: { ...result.metadata, shadow: omitted } };
};

/** From what is missed least. Each leaves a mark, and none touches the report or its assessment. */
const REDUCTIONS: Reduction[] = [
  eachMedia((media) => ({ ...media, traces: media.traces?.map(withoutCapture) })),
  withoutReportCaptures,
  withoutShadowReport,
  ...FAN_IN_PROJECTIONS.map((projection) => eachMedia((media) => projectMediaResult(media, projection))),
  eachMedia(withoutInsight),
];

export function fitResult(result: FlowRunResult, budgetBytes: number): FlowRunResult {
  let fitted = result;
  for (const reduce of REDUCTIONS) {
    if (payloadBytes(fitted) <= budgetBytes) return fitted;
    fitted = reduce(fitted);
  }
  if (payloadBytes(fitted) > budgetBytes) throw new CisError('report_result_too_large');
  return fitted;
}
