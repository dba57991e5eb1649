import type { CisClient } from '@cis/client';
import { checked, RequestAddress } from '@cis/contracts';
import { UsageError } from '../exit';
import { refusing } from '../explain';
import type { Checked, OfflineAdmission } from './check';
import { compose, type Terms } from './compose';
import type { Input } from './input';

/** Signs an input and checks the outcome as the broker will. A stored request is fetched, since it has to be signed. */
export function prepare(
  input: Input,
  terms: Terms,
  admission: OfflineAdmission,
  client?: CisClient,
): Promise<Checked> {
  return refusing(input.name, async () => {
    const { payload_ref, ...draft } = input.envelope;
    if (payload_ref == null || draft.payload != null)
      return admission.check(compose(input.envelope, terms, admission.read));
    if (!client)
      throw new UsageError('The demo starts with an empty store, so it needs payload, not payload_ref.');
    const payload = await client.download({ ...checked(RequestAddress, draft), payload_ref });
    return admission.check(compose({ ...draft, payload }, terms, admission.read));
  });
}
