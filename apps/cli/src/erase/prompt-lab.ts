import { conforms } from '@cis/contracts';
import { PROMPT_LAB_ERASE_TENANT_PATH, TenantErasure } from '@cis/prompt-lab-contract';
import { CommandError, EXIT } from '../exit';
import { causeOf } from '../explain';

/** Gives the number of snapshots that went. It returns only when Prompt Lab has nothing left of the tenant. */
export async function eraseInPromptLab(
  { url, token }: { url: string; token: string },
  tenant_id: string,
  signal: AbortSignal,
): Promise<number> {
  const failure = (cause: string) =>
    new CommandError(
      EXIT.unavailable,
      'prompt_lab_unavailable',
      `Prompt Lab has not finished erasing (${cause}).`,
    );
  const response = await fetch(new URL(PROMPT_LAB_ERASE_TENANT_PATH, url), {
    method: 'POST',
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
    body: JSON.stringify({ tenant_id }),
    redirect: 'manual',
    signal,
  }).catch((error: unknown) => {
    throw failure(causeOf(error));
  });
  const answer: unknown = await response.json().catch(() => undefined);
  if (response.status !== 200 || !conforms(TenantErasure, answer)) throw failure(`HTTP ${response.status}`);
  return answer.snapshots;
}
