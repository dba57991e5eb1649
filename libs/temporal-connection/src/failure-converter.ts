import { DefaultFailureConverter } from '@temporalio/common';

/**
 * Moves a failure's message and stack into a payload, where the codec reaches them.
 * The SDK loads this by path, so the build also emits it as a file beside each program.
 */
export const failureConverter = new DefaultFailureConverter({ encodeCommonAttributes: true });
