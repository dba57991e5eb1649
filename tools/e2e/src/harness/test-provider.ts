import { ScriptedProviderClient, type RecordedRequest } from '@cis/scripted-provider';
import { waitFor } from './wait-for';

export class TestProvider extends ScriptedProviderClient {
  constructor(
    url: string,
    private readonly evidence: () => string,
  ) {
    super(url);
  }

  /** Gives all calls so far, once there are at least `count`. */
  async waitForRequests(count: number): Promise<RecordedRequest[]> {
    await waitFor(`${count} provider calls`, async () => (await this.count()).count >= count, {
      evidence: this.evidence,
    });
    return this.requests();
  }
}
