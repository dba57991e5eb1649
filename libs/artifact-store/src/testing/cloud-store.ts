import { once } from 'node:events';
import { createServer, type IncomingMessage } from 'node:http';
import type { AddressInfo } from 'node:net';
import { text } from 'node:stream/consumers';

/** How a hosted store differs from S3. */
export interface Dialect {
  versioned?: boolean;
  /** R2 answers 501 to `ListObjectVersions`. GCS gives version ids only when a header asks for them. */
  versionListing?: 'unsupported' | 'on_request';
  /** The code with which `DeleteObjects` is refused, as HTTP 400. */
  batchDeleteError?: string;
  hidesVersioning?: boolean;
  /** Keys that the credentials may not delete, or that a hold protects. */
  undeletable?: RegExp;
}

export const R2: Dialect = { versionListing: 'unsupported', hidesVersioning: true };
export const GCS: Dialect = {
  versioned: true,
  versionListing: 'on_request',
  batchDeleteError: 'NotImplemented',
};

interface Version {
  key: string;
  id: string;
  live: boolean;
}
type Answer = [status: number, body?: string];

/** Pages are short, so that a few keys need several. */
const PAGE_SIZE = 3;

const tag = (name: string, content: string | boolean) => `<${name}>${String(content)}</${name}>`;
const refusal = (status: number, code: string): Answer => [status, tag('Error', tag('Code', code))];
const contentsOf = (name: string, xml: string) =>
  Array.from(xml.matchAll(new RegExp(`<${name}>(.*?)</${name}>`, 'gs')), ([, content = '']) => content);

/** A loopback stand-in for one bucket of a hosted store. It keeps keys and lifecycle rules, and no bodies. */
export class CloudStore implements Disposable {
  lifecycle: string | undefined;
  private versions: Version[] = [];
  private generation = 0;
  private readonly server = createServer((request, response) => {
    void text(request).then((body) => {
      const [status, answer] = this.answer(request, body);
      response.writeHead(status).end(answer);
    });
  });

  private constructor(private readonly dialect: Dialect) {}

  static async start(dialect: Dialect = {}): Promise<CloudStore> {
    const store = new CloudStore(dialect);
    await once(store.server.listen(0, '127.0.0.1'), 'listening');
    return store;
  }

  get environment() {
    return {
      FLOW_ARTIFACTS_ENDPOINT: `http://127.0.0.1:${(this.server.address() as AddressInfo).port}`,
      FLOW_ARTIFACTS_ACCESS_KEY_ID: 'id',
      FLOW_ARTIFACTS_SECRET_ACCESS_KEY: 'secret',
    };
  }

  /** A key is listed once for each of its versions. */
  get keys(): string[] {
    return this.versions.map(({ key }) => key);
  }

  put(...keys: string[]): void {
    for (const key of keys) {
      this.remove(key);
      this.versions.push({ key, id: String(++this.generation), live: true });
    }
  }

  [Symbol.dispose](): void {
    this.server.closeAllConnections();
    this.server.close();
  }

  private answer({ method, url = '', headers }: IncomingMessage, body: string): Answer {
    const { pathname, searchParams: query } = new URL(url, 'http://store');
    const key = decodeURIComponent(pathname.split('/').slice(2).join('/'));
    if (query.has('versions'))
      return this.listVersions(query, headers['x-amz-interop-list-objects-format'] === 'enabled');
    if (query.has('list-type')) return this.listObjects(query);
    if (query.has('uploads')) return [200, tag('ListMultipartUploadsResult', tag('IsTruncated', false))];
    if (query.has('delete')) return this.deleteBatch(body);
    if (query.has('lifecycle')) return method === 'PUT' ? this.setLifecycle(body) : this.showLifecycle();
    if (query.has('versioning')) {
      if (this.dialect.hidesVersioning) return refusal(403, 'AccessDenied');
      return [200, tag('VersioningConfiguration', this.dialect.versioned ? tag('Status', 'Enabled') : '')];
    }
    if (method === 'DELETE') return this.delete(key, query.get('versionId') ?? undefined);
    if (method === 'GET') return refusal(404, 'NoSuchKey');
    if (method === 'PUT') this.put(key);
    return [200];
  }

  private page(versions: Version[], query: URLSearchParams, after: string | null) {
    const rest = versions.filter(
      ({ key, id }) => key.startsWith(query.get('prefix') ?? '') && Number(id) > Number(after),
    );
    const items = rest.slice(0, PAGE_SIZE);
    return { items, last: items.at(-1)?.id ?? '', truncated: tag('IsTruncated', rest.length > PAGE_SIZE) };
  }

  private listVersions(query: URLSearchParams, asksForS3Format: boolean): Answer {
    if (this.dialect.versionListing === 'unsupported') return refusal(501, 'NotImplemented');
    const native = this.dialect.versionListing === 'on_request' && !asksForS3Format;
    const { items, last, truncated } = this.page(this.versions, query, query.get('version-id-marker'));
    const listed = items.map(({ key, id }) =>
      tag('Version', tag('Key', key) + tag(native ? 'Generation' : 'VersionId', id)),
    );
    if (native) return [200, tag('ListBucketResult', listed.join(''))];
    return [200, tag('ListVersionsResult', truncated + tag('NextVersionIdMarker', last) + listed.join(''))];
  }

  private listObjects(query: URLSearchParams): Answer {
    const live = this.versions.filter((version) => version.live);
    const { items, last, truncated } = this.page(live, query, query.get('continuation-token'));
    const listed = items.map(({ key }) => tag('Contents', tag('Key', key)));
    return [200, tag('ListBucketResult', truncated + tag('NextContinuationToken', last) + listed.join(''))];
  }

  private deleteBatch(body: string): Answer {
    if (this.dialect.batchDeleteError) return refusal(400, this.dialect.batchDeleteError);
    const errors = contentsOf('Object', body).map(
      (object) => this.delete(contentsOf('Key', object).join(), contentsOf('VersionId', object)[0])[1],
    );
    return [200, tag('DeleteResult', errors.join(''))];
  }

  private delete(key: string, versionId?: string): Answer {
    if (this.dialect.undeletable?.test(key)) return refusal(403, 'AccessDenied');
    if (versionId) this.versions = this.versions.filter(({ id }) => id !== versionId);
    else this.remove(key);
    return [204];
  }

  private remove(key: string): void {
    for (const version of this.versions) if (version.key === key) version.live = false;
    if (!this.dialect.versioned) this.versions = this.versions.filter(({ live }) => live);
  }

  private showLifecycle(): Answer {
    return this.lifecycle ? [200, this.lifecycle] : refusal(404, 'NoSuchLifecycleConfiguration');
  }

  /** S3 takes the old style or the new for all rules, and no mix of the two. */
  private setLifecycle(body: string): Answer {
    const outsideFilters = body.replaceAll(/<Filter>.*?<\/Filter>/gs, '');
    if (body.includes('<Filter') && outsideFilters.includes('<Prefix')) return refusal(400, 'InvalidRequest');
    this.lifecycle = body;
    return [200];
  }
}
