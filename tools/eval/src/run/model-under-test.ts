import { SCREEN_MODEL } from '@cis/contracts';
import { CisError, type FlowRunRequest, recipeOf } from '@cis/contracts/core';
import type { CaseInput, EvalCase, Outcome, Report, Subject } from '@cis/evaluation';
import {
  ContentTrustSettings,
  FlowRunner,
  providerUnlessNeeded,
  REPORT_SETTINGS,
  ReportSettings,
  worstCaseRunMs,
} from '@cis/flow-runner';
import { ModelGateway, OpenRouterSettings } from '@cis/model-gateway';
import { promptVersionOf, SCREEN_WORDING_VERSION, USER_PROMPT_RENDERER_VERSION } from '@cis/reports';
import { type Environment, loadSettings, Logger, Metrics, PrivacySettings } from '@cis/runtime';
import { Screen, ScreenSettings } from '@cis/screen';

/** More than the runner keeps back from its deadline, so that only the provider's own timeouts apply. */
const DEADLINE_SLACK_MS = 10_000;

export interface ModelUnderTestOptions {
  environment: Environment;
  provider: Subject['provider'];
  model?: string;
  promptText?: string;
}

/** One model and prompt, behind production's own runner, gateway and output checks. */
export interface ModelUnderTest {
  subjectOf: (cases: EvalCase[]) => Subject;
  /** A failed call is an outcome. Only an abort throws. */
  ask: (input: CaseInput, signal: AbortSignal) => Promise<Outcome>;
}

/** Read from the gateway's counters, since a call that fails has no trace but is billed all the same. */
async function spendingOf({ registry }: Metrics) {
  const total = async (name: string, kind?: string) => {
    const { values } = await (registry.getSingleMetric(name)?.get() ?? { values: [] });
    return values.filter(({ labels }) => labels.kind === kind).reduce((sum, { value }) => sum + value, 0);
  };
  return {
    prompt_tokens: await total('cis_model_tokens_total', 'prompt'),
    completion_tokens: await total('cis_model_tokens_total', 'completion'),
    cost: await total('cis_model_cost_total'),
  };
}

const listed = (values: string[]) => [...new Set(values)].sort().join(', ');

export function createModelUnderTest({
  environment,
  provider,
  model,
  promptText,
}: ModelUnderTestOptions): ModelUnderTest {
  const read = loadSettings([...REPORT_SETTINGS, PrivacySettings], environment, [], providerUnlessNeeded);
  const [settings, privacy] = [read(ReportSettings), read(PrivacySettings)];
  const logger = Logger.create('eval', 'silent');
  const screen = new Screen(read(ScreenSettings));
  const modelFor = (request: FlowRunRequest) => model ?? settings.modelsFor(recipeOf(request)).primary;
  const versionFor = (request: FlowRunRequest) =>
    modelFor(request) === SCREEN_MODEL ? SCREEN_WORDING_VERSION : promptVersionOf(request.flow, promptText);

  return {
    subjectOf(cases) {
      const requests = cases.map(({ input }) => input.request);
      return {
        provider,
        model: listed(requests.map(modelFor)),
        prompt_version: listed(requests.map(versionFor)),
        renderer_version: USER_PROMPT_RENDERER_VERSION,
        temperature: settings.REPORT_TEMPERATURE,
        max_output_tokens: settings.REPORT_MAX_OUTPUT_TOKENS,
        bounded_schema: settings.REPORT_SCHEMA_BOUNDED,
        mask_identifiers: privacy.profile.maskIdentifiers,
      };
    },

    async ask(input, signal) {
      const metrics = new Metrics();
      const gateway = new ModelGateway(read(OpenRouterSettings), privacy, metrics, logger);
      const runner = new FlowRunner(gateway, settings, read(ContentTrustSettings), privacy, logger, screen);
      const startedAtMs = Date.now();
      const ending = await runner
        .run(
          { ...input, run_id: 'eval', result_budget_bytes: Infinity },
          {
            signal,
            deadlineMs: startedAtMs + worstCaseRunMs(read) + DEADLINE_SLACK_MS,
            overrides: { model, promptText, shadow: false },
          },
        )
        .then(
          ({ output }) => ({ report: output as Report }),
          (error: unknown) => {
            if (!(error instanceof CisError)) throw error;
            return { error_code: error.wireCode };
          },
        );
      return { ...ending, ...(await spendingOf(metrics)), duration_ms: Date.now() - startedAtMs };
    },
  };
}
