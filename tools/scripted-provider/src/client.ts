import type { Behaviour } from './behaviour';
import type { RecordedRequest } from './request-log';

/** Scripts and inspects a scripted provider, in this process or another. */
export class ScriptedProviderClient {
  constructor(readonly url: string) {}

  /** The calls so far, oldest first. */
  async requests(): Promise<RecordedRequest[]> {
    return (await this.call('GET', '/requests')) as RecordedRequest[];
  }

  /** How many calls came in, and how many are held right now. */
  async count(): Promise<{ count: number; held: number }> {
    return (await this.call('GET', '/requests/count')) as { count: number; held: number };
  }

  async clearRequests(): Promise<void> {
    await this.call('DELETE', '/requests');
  }

  /** Replaces the whole behaviour, and releases the held calls. */
  async behave(behaviour: Behaviour): Promise<void> {
    await this.call('PUT', '/behaviour', behaviour);
  }

  /** Answers the held calls, and keeps the rules. */
  async release(): Promise<void> {
    await this.call('POST', '/release');
  }

  async reset(): Promise<void> {
    await this.behave({});
    await this.clearRequests();
  }

  private async call(method: string, path: string, body?: object): Promise<unknown> {
    const response = await fetch(this.url + path, { method, body: body && JSON.stringify(body) });
    if (!response.ok)
      throw new Error(`The scripted provider refused ${method} ${path}: ${await response.text()}`);
    return response.json();
  }
}
