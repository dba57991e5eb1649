/** Where a provider listens, and how patient we are with it. */
export interface Endpoint {
  url: URL;
  apiKey: string | undefined;
  /** For one attempt, from connecting to the last byte. */
  timeoutMs: number;
  maxRetries: number;
  firstBackoffMs: number;
  maxRetryWaitMs: number;
}

/** Keeps the base URL's query, and takes its path with or without a closing slash. */
export function routeUrl(baseUrl: string, route: string): URL {
  const url = new URL(baseUrl);
  url.pathname = `${url.pathname.replace(/\/+$/, '')}/${route}`;
  return url;
}

/** True for the domain and its subdomains, such as a provider's regional hosts. */
export function isHostedAt(baseUrl: string, domain: string): boolean {
  return `.${new URL(baseUrl).hostname}`.endsWith(`.${domain}`);
}
