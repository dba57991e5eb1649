import { DEFAULT_RUN_ID_NAMESPACE, Keyring } from '@cis/canonicalization';
import { WIRE_VECTORS } from '@cis/contracts/testing';
import { authenticateCommand } from './authenticate-command';

const keys = Keyring.parse(`${WIRE_VECTORS.key_id}:${WIRE_VECTORS.secret}`);
const [, command, receipt] = WIRE_VECTORS.signed;
const authenticate = (value: unknown) =>
  authenticateCommand(Buffer.from(JSON.stringify(value)), keys, DEFAULT_RUN_ID_NAMESPACE);
const signedWith = (change: object) => keys.sign({ ...command, ...change });

describe('authenticating a command', () => {
  it.each([
    command,
    signedWith({ run_id: null }),
    signedWith({ issued_at: '2001-01-01T00:00:00Z', later_field: 1 }),
  ])('accepts case %#', (value) => {
    expect(authenticate(value)).toEqual({ command: value, runId: command?.run_id });
  });

  it.each([
    [null, 'malformed'],
    [receipt, 'malformed'],
    [signedWith({ issued_at: 'yesterday' }), 'malformed'],
    [{ ...command, tenant_id: 'tenant-2' }, 'signature_invalid'],
    [{ ...command, key_id: 'unknown' }, 'signature_invalid'],
    [signedWith({ tenant_id: 'tenant-1 ', run_id: null }), 'scope_padded'],
    [signedWith({ request_id: '\nrequest-1', run_id: null }), 'scope_padded'],
    [signedWith({ request_id: 'request-2' }), 'run_id_mismatch'],
  ])('refuses case %#', (value, refusal) => {
    expect(authenticate(value)).toBe(refusal);
  });
});
