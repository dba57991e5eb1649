import { CisError } from '@cis/contracts/core';

const OVERSIZED_IMAGE = /Image exceeded maximum allowed size/;
const LOST_CONTENT =
  /Unable to decode image|Invalid stream|ignoring (XObject|errors during|sub-stream|the rest of the image)/;

/**
 * pdfjs reads past a part that it cannot decode, and says so nowhere but on the console. This takes the
 * console's place while it lives, so a process reads one PDF at a time.
 */
export class LossWatch implements Disposable {
  private readonly originalWarn = globalThis.console.warn.bind(globalThis.console);
  private loss: CisError | undefined;

  constructor() {
    globalThis.console.warn = (message: string) => {
      if (OVERSIZED_IMAGE.test(message))
        this.loss = new CisError('document_too_large', { qualifier: 'pixels' });
      else if (LOST_CONTENT.test(message)) this.loss ??= new CisError('document_corrupt');
    };
  }

  /** Throws for what was lost since the last call. */
  throwIfAny(): void {
    const { loss } = this;
    this.loss = undefined;
    if (loss) throw loss;
  }

  [Symbol.dispose](): void {
    globalThis.console.warn = this.originalWarn;
  }
}
