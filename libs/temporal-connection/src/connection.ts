import { join } from 'node:path';
import { Client, Connection, type TLSConfig } from '@temporalio/client';
import type { DataConverter } from '@temporalio/common';
import { handHeartbeatTimeoutToWorkflow } from './heartbeats';
import { EncryptionCodec } from './payload-codec';
import type { TemporalSettings } from './temporal.settings';
import { handTraceToWorkflow } from './trace-header';

// gRPC's own ceiling is two minutes, which would keep a client away long after an outage has ended.
const MAX_RECONNECT_BACKOFF_MS = 2000;
// A page of history holds several payloads of up to 2 MB each.
const MAX_RESPONSE_BYTES = 128 * 1024 * 1024;

export interface ConnectionOptions {
  address: string;
  tls: TLSConfig | false;
  apiKey: string | undefined;
}

/** The client and the worker both connect with these, so that they cannot disagree about TLS. */
export function connectionOptions(settings: TemporalSettings): ConnectionOptions {
  const {
    TEMPORAL_TLS_CA_FILE: ca,
    TEMPORAL_TLS_CERT_FILE: crt,
    TEMPORAL_TLS_KEY_FILE: key,
    TEMPORAL_API_KEY: apiKey,
  } = settings;
  const tls = {
    serverRootCACertificate: ca,
    clientCertPair: crt && key && { crt, key },
    serverNameOverride: settings.TEMPORAL_TLS_SERVER_NAME,
  };
  const secure = settings.TEMPORAL_TLS ?? (apiKey ?? ca ?? crt ?? tls.serverNameOverride) !== undefined;
  return { address: settings.TEMPORAL_ADDRESS, tls: secure && tls, apiKey };
}

export function dataConverter({ TEMPORAL_PAYLOAD_KEYS: keyring }: TemporalSettings): DataConverter {
  return {
    payloadCodecs: keyring ? [new EncryptionCodec(keyring)] : [],
    failureConverterPath: join(__dirname, 'failure-converter'),
  };
}

/** Connects on first use, so a process can start while Temporal is away. */
export function createTemporalClient(settings: TemporalSettings): Client {
  const channelArgs = {
    'grpc.max_reconnect_backoff_ms': MAX_RECONNECT_BACKOFF_MS,
    'grpc.max_receive_message_length': MAX_RESPONSE_BYTES,
  };
  return new Client({
    connection: Connection.lazy({ ...connectionOptions(settings), channelArgs }),
    namespace: settings.TEMPORAL_NAMESPACE,
    dataConverter: dataConverter(settings),
    interceptors: {
      workflow: [
        handTraceToWorkflow,
        handHeartbeatTimeoutToWorkflow(settings.TEMPORAL_HEARTBEAT_INTERVAL_SECONDS),
      ],
    },
  });
}
