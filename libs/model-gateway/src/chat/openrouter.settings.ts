import { PrivacySettings, Setting, type SettingsReader } from '@cis/runtime';
import { type Endpoint, isHostedAt, routeUrl } from '../transport/endpoint';

export class OpenRouterSettings {
  @Setting.url('OpenRouter, or any OpenAI-compatible server: the URL up to `/chat/completions`.')
  OPENROUTER_BASE_URL = 'https://openrouter.ai/api/v1';

  @Setting.secret("Sent as the bearer token. Required for OpenRouter's own host.")
  OPENROUTER_API_KEY?: string;

  @Setting.decimal('Time for one attempt at a model call.', { min: 0.001, max: 86_400 })
  OPENROUTER_TIMEOUT_SECONDS = 120;

  @Setting.integer('Further attempts after a transient failure.', { min: 0, max: 10 })
  OPENROUTER_MAX_RETRIES = 2;

  @Setting.integer('The wait before the first retry. It doubles with each further one.')
  OPENROUTER_RETRY_BACKOFF_MS = 500;

  @Setting.integer('The longest wait before a retry. A longer `Retry-After` is left to Temporal.', {
    max: 3600,
  })
  OPENROUTER_MAX_RETRY_WAIT_SECONDS = 30;

  @Setting.flag(
    "Send OpenRouter's `provider` and `plugins` fields. Off is for servers that reject unknown fields.",
  )
  OPENROUTER_SEND_ROUTING_FIELDS = true;

  static *rules(read: SettingsReader): Iterable<string> {
    const settings = read(OpenRouterSettings);
    if (
      isHostedAt(settings.OPENROUTER_BASE_URL, 'openrouter.ai') &&
      settings.OPENROUTER_API_KEY === undefined
    ) {
      yield 'OPENROUTER_API_KEY is required, unless OPENROUTER_BASE_URL names another server';
    }
    if (!settings.OPENROUTER_SEND_ROUTING_FIELDS && read(PrivacySettings).PRIVACY_PROVIDER_ZERO_RETENTION) {
      yield 'OPENROUTER_SEND_ROUTING_FIELDS=false cannot ask for zero retention: it needs PRIVACY_PROVIDER_ZERO_RETENTION=false';
    }
  }

  get endpoint(): Endpoint {
    return {
      url: routeUrl(this.OPENROUTER_BASE_URL, 'chat/completions'),
      apiKey: this.OPENROUTER_API_KEY,
      timeoutMs: this.OPENROUTER_TIMEOUT_SECONDS * 1000,
      maxRetries: this.OPENROUTER_MAX_RETRIES,
      firstBackoffMs: this.OPENROUTER_RETRY_BACKOFF_MS,
      maxRetryWaitMs: this.OPENROUTER_MAX_RETRY_WAIT_SECONDS * 1000,
    };
  }
}
