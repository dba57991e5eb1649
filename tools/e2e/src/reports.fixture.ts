import { checked, DailyOutput, FlowRunResult, type ReportOutput } from '@cis/contracts';
import { aRequest } from '@cis/contracts/testing';
import {
  ContentTrustSettings,
  type FlowRunInput,
  FlowRunner,
  REPORT_SETTINGS,
  type ReportOverrides,
  ReportSettings,
} from '@cis/flow-runner';
import { ModelGateway, OpenRouterSettings } from '@cis/model-gateway';
import { aDailyDraft, aNotification } from '@cis/reports/testing';
import { type Environment, loadSettings, Logger, Metrics, PrivacySettings } from '@cis/runtime';
import { ScriptedProviderClient, startScriptedProvider } from '@cis/scripted-provider';

export interface RunOptions extends Partial<FlowRunInput> {
  env?: Environment;
  signal?: AbortSignal;
  deadlineMs?: number;
  overrides?: ReportOverrides;
  onAliasedOutput?: (output: ReportOutput) => void;
}

interface ChatCall {
  model: string;
  messages: { role: string; content: string }[];
}

/** A Daily answer with one notification. */
export function answerCiting(...evidence: string[]) {
  return aDailyDraft({ notifications: [aNotification({ evidence })], summary: 'Hay algo que mirar.' });
}

/** A flow runner in this process, on a scripted provider of its own. Its models are named for their roles. */
export async function startReportRig() {
  const server = await startScriptedProvider();
  const provider = new ScriptedProviderClient(server.url);

  async function run({
    env,
    signal = new AbortController().signal,
    deadlineMs = Date.now() + 240_000,
    overrides,
    onAliasedOutput,
    ...input
  }: RunOptions = {}) {
    const read = loadSettings(REPORT_SETTINGS, {
      ...server.settings,
      OPENROUTER_RETRY_BACKOFF_MS: '1',
      REPORT_MODEL: 'primary',
      CONTENT_TRUST_EVALUATOR_ENABLED: 'true',
      CONTENT_TRUST_EVALUATOR_MODEL: 'evaluator',
      ...env,
    });
    const logger = Logger.create('test', 'silent');
    const gateway = new ModelGateway(read(OpenRouterSettings), read(PrivacySettings), new Metrics(), logger);
    const runner = new FlowRunner(
      gateway,
      read(ReportSettings),
      read(ContentTrustSettings),
      read(PrivacySettings),
      logger,
    );
    const defaults: FlowRunInput = {
      run_id: 'run-1',
      request: aRequest(),
      media_processed: [],
      features: { monitored_age_band: false, conversation_memory_mode: 'enforce' },
      result_budget_bytes: 1_000_000,
    };
    const result = checked(
      FlowRunResult,
      await runner.run({ ...defaults, ...input }, { signal, deadlineMs, overrides, onAliasedOutput }),
    );
    return { ...result, output: checked(DailyOutput, result.output) };
  }

  const calls = async () => (await provider.requests()).map(({ body }) => body as unknown as ChatCall);
  return { provider, run, calls, close: () => server.close() };
}

export type ReportRig = Awaited<ReturnType<typeof startReportRig>>;
