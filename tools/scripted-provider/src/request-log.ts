const MAX_REQUESTS = 5000;
const MAX_BYTES = 256 * 1024 * 1024;

export interface RecordedRequest {
  path: string;
  /** The JSON body. For audio: the form's fields, with `file` as `{name, size}`. */
  body: Record<string, unknown>;
  received_at: string;
  /** The caller hung up before the answer. */
  aborted: boolean;
}

/** Counts every call and keeps the newest, so that a long run takes bounded memory. */
export class RequestLog {
  count = 0;
  private kept: { request: RecordedRequest; bytes: number }[] = [];
  private keptBytes = 0;

  get requests(): RecordedRequest[] {
    return this.kept.map(({ request }) => request);
  }

  keep(request: RecordedRequest, bytes: number): void {
    this.kept.push({ request, bytes });
    this.keptBytes += bytes;
    while (this.kept.length > MAX_REQUESTS || this.keptBytes > MAX_BYTES) {
      this.keptBytes -= this.kept.shift()?.bytes ?? 0;
    }
  }

  clear(): void {
    this.count = 0;
    this.kept = [];
    this.keptBytes = 0;
  }
}
