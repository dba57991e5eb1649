import { useMutation } from '@tanstack/preact-query';
import { useEffect, useRef } from 'preact/hooks';
import { ApiError, send } from '../api/client';
import { unlock } from '../api/session';
import { Button, Field, Form } from '../ui/controls';
import { Failure } from '../ui/states';
import { Brand } from './brand';

async function tryToken(typed: string): Promise<void> {
  const token = typed.trim();
  if (!/^[ -~]+$/.test(token)) {
    const detail = 'A token is plain ASCII. This one is blank, or another character was copied with it.';
    throw new ApiError({ code: 'unauthorized', detail });
  }
  await send('/examples', { token });
  unlock(token);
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
        <p class="muted">Prepare a day once, then try prompts on it and compare the reports.</p>
        <Field
          label="API token"
          hint={
            <>
              <code>CIS_INTERNAL_API_TOKEN</code>, or a tenant’s. A local stack has it in{' '}
              <code>.cis/stack.env</code>. It is kept until this tab closes.
            </>
          }
        >
          {(labelled) => <input {...labelled} ref={input} type="password" autocomplete="off" required />}
        </Field>
        <Failure title="The token was not accepted" error={attempt.error} />
        <Button submit look="primary" busy={attempt.isPending}>
          Unlock
        </Button>
      </Form>
    </main>
  );
}
