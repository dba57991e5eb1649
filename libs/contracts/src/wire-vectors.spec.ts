import { readFileSync } from 'node:fs';
import {
  brokerRunId,
  canonicalBytes,
  canonicalJson,
  httpRunId,
  Keyring,
  projectMediaUrl,
} from '@cis/canonicalization';
import { FlowRunRequest } from './request/flow-run-request';
import { fingerprintIntent, INTENT_VERSION, intentOf } from './request/intent';
import { normalizeRequest } from './request/normalize';
import { checked } from './schema/validation';
import { corpusPath, describeWithCorpus, WIRE_VECTORS } from './testing';

const { key_id, secret, run_ids, media_urls, intents, signed } = WIRE_VECTORS;

describe("a Python producer's vectors", () => {
  it.each(run_ids)('run id of $tenant_id and $request_id', ({ tenant_id, request_id, run_id }) => {
    expect(brokerRunId(tenant_id, request_id)).toBe(run_id);
    expect(httpRunId(tenant_id, request_id)).not.toBe(run_id);
  });

  it.each(media_urls)('projection of $url', ({ url, projected }) => {
    expect(projectMediaUrl(url)).toBe(projected);
  });

  it.each(intents)('intent: $name', ({ tenant_id, request, material, digest }) => {
    const normalized = normalizeRequest(checked(FlowRunRequest, request));

    expect(canonicalJson({ version: INTENT_VERSION, tenant_id, request: intentOf(normalized) })).toBe(
      material,
    );
    expect(fingerprintIntent({ id: key_id, secret }, tenant_id, normalized).digest).toBe(digest);
  });

  it.each(signed)('signature of $contract_version', (message) => {
    const keyring = Keyring.parse(`${key_id}:${secret}`);
    expect([keyring.verify(message), keyring.sign(message)]).toEqual([true, message]);
  });
});

describeWithCorpus("RFC 8785's test data", () => {
  it.each(['arrays', 'french', 'structures', 'unicode', 'values', 'weird'])('%s', (name) => {
    const read = (folder: string) => readFileSync(corpusPath('jcs', folder, `${name}.json`));
    expect(canonicalBytes(JSON.parse(read('input').toString()))).toEqual(read('output'));
  });
});
