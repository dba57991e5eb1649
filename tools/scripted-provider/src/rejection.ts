/** A request that the real provider would turn down, with the status and error type that it would give. */
export class Rejection extends Error {
  constructor(
    message: string,
    readonly status = 400,
    readonly errorType = 'invalid_request',
  ) {
    super(message);
  }
}
