import { useMutation } from '@tanstack/preact-query';
import { useEffect, useRef } from 'preact/hooks';
import { ApiError, send } from '../api/client';
import { token as storedToken } from '../api/session';
import { Button, Field, Form } from '../ui/controls';
import { Failure } from '../ui/states';
import { Brand } from './brand';

async function tryToken(typed: string): Promise<void> {
  const token = typed.trim();
  if (!/^[ -~]+$/.test(token)) throw new ApiError({ code: 'token_malformed' });
  await send('/examples', { token });
  storedToken.set(token);
}

export function TokenForm() {
  const input = useRef<HTMLInputElement>(null);
  const attempt = useMutation({ mutationFn: tryToken });
  useEffect(() => {
    document.title = 'Prompt Lab';
    input.current?.focus();
  }, []);
  return (
    <main class="gate">
      <Form class="card stack" onSubmit={() => attempt.mutate(input.current?.value ?? '')}>
        <h1>
          <Brand />
        </h1>
        <p class="muted">Try prompts on labelled days, and see which is better.</p>
        <Field
          label="API token"
          hint={
            <>
              <code>CIS_INTERNAL_API_TOKEN</code>, or a tenant’s. A local stack has it in{' '}
              <code>.cis/stack.env</code>. It is kept until this tab closes.
            </>
          }
        >
          {(labelled) => (
            <input
              {...labelled}
              ref={input}
              type="password"
              autocomplete="off"
              required
              onInput={attempt.reset}
            />
          )}
        </Field>
        <Failure title="The token was not accepted" error={attempt.error} />
        <Button submit look="primary" busy={attempt.isPending}>
          Unlock
        </Button>
      </Form>
    </main>
  );
}
