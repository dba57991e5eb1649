export interface Server {
  /** `host:port` for Kafka and Temporal, a URL for S3. */
  readonly address: string;
  /** Takes the server down and keeps its data. */
  stop(): Promise<void>;
  /** Brings it back at the same address, with the same data. */
  start(): Promise<void>;
  /** Ends it for good. */
  close(): Promise<void>;
}

export interface S3Credentials {
  accessKeyId: string;
  secretAccessKey: string;
}

export interface ServerOptions {
  /** Holds the data and the log. */
  directory: string;
  /** Whether the data must outlast a stop. Without it, Temporal runs in memory, which is faster. */
  durable: boolean;
  credentials: S3Credentials;
}

export type ServerKind = 'kafka' | 'temporal' | 's3' | 'alternativeS3';

/** A way to run the real servers: as processes, or as containers. */
export type ServerRuntime = Record<ServerKind, (options: ServerOptions) => Promise<Server>>;
