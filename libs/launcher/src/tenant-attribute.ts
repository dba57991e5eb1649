import { sha256Hex } from '@cis/canonicalization';
import { hasStatus } from '@cis/temporal-connection';

const DIGEST_CHARACTERS = 16;
const RECHECK_MS = 30_000;

/** Stands for a tenant where Temporal does not encrypt. An id with spaces around it is the same family's. */
export const tenantDigest = (tenantId: string): string =>
  sha256Hex(tenantId.trim()).slice(0, DIGEST_CHARACTERS);

/**
 * Temporal refuses a call that names a search attribute which its namespace lacks. The attribute only makes a
 * search faster, so a deployment that has not registered it must work all the same.
 */
export class TenantAttribute {
  private missingUntilMs = 0;

  async ifRegistered<Result>(call: (isRegistered: boolean) => Promise<Result>): Promise<Result> {
    if (Date.now() < this.missingUntilMs) return call(false);
    try {
      return await call(true);
    } catch (error) {
      if (!hasStatus(error, 'invalidArgument')) throw error;
      const result = await call(false);
      this.missingUntilMs = Date.now() + RECHECK_MS;
      return result;
    }
  }
}
