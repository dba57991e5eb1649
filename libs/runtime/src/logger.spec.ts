import { CisError } from '@cis/contracts/core';
import { errorFields } from './logger';

describe('what is logged of an error', () => {
  it('is its type, code and frames, and none of its message', () => {
    const cause = Object.assign(new SyntaxError('Unexpected "hola"\n    at la plaza a las cinco'), {
      code: 'E_PARSE',
    });
    const fields = errorFields(new CisError('internal_error', { cause }));

    expect(fields).toMatchObject({
      error_code: 'internal_error',
      error_type: 'SyntaxError',
      system_code: 'E_PARSE',
    });
    expect(String(fields.stack)).toContain('logger.spec.ts');
    expect(JSON.stringify(fields)).not.toMatch(/hola|plaza/);
  });

  it('is only the type of a thrown value that is no error', () => {
    expect(errorFields('hola')).toEqual({ error_type: 'string' });
  });
});
