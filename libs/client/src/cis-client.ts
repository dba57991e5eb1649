import { IntentSettings } from '@cis/admission/core';
import {
  type CancellationCommand,
  type CancellationReceipt,
  type CapabilitiesManifest,
  type FlowArtifactRef,
  parseJson,
  type RequestAddress,
} from '@cis/contracts';
import { CisError, type Flow } from '@cis/contracts/core';
import { Calls } from './calls';
import { commandFor, exchangeCommand, sendCommand, verifyReceipt } from './cancellation';
import { consumeResults } from './consume';
import type { ResultConsumer } from './consumer.types';
import type { Terms } from './envelope';
import { analyze, readRun } from './http-runs';
import { Parts } from './parts';
import { fetchReport, roundTrip, verify } from './results';
import { byReference, send } from './send';
import { signDraft, type SigningTerms } from './sign';
import type { Ticket } from './ticket';
import type {
  CallOptions,
  Cancellation,
  ClientOptions,
  Draft,
  EndedRun,
  Envelope,
  FullReport,
  HttpDraft,
  Received,
  Run,
  SendOptions,
  Sent,
  VerifiedResult,
} from './types';
import { parseResult } from './verify-result';

/** Make one for the process. It connects when a call needs it to, and any number of calls may be under way. */
export class CisClient implements AsyncDisposable {
  // These are `#` fields, so that logging a client shows no key.
  readonly #parts: Parts;
  readonly #calls = new Calls();
  /** The calls of `run` that are under way, with their run ids. */
  readonly #waits = new Map<AbortController, string>();

  /** The settings have the names and forms of CIS's own variables. A SettingsError lists all their faults. */
  constructor(
    settings: Readonly<Record<string, string | undefined>> = process.env,
    options: ClientOptions = {},
  ) {
    this.#parts = new Parts(settings, options);
  }

  /** The manifest, with its digest checked. It is kept for a minute, and for longer while the API is away. */
  capabilities({ signal }: CallOptions = {}): Promise<CapabilitiesManifest> {
    return this.#calls.run(signal, (stop) => this.#parts.manifest(stop));
  }

  /** Chooses a version, validates the request, seals it if asked to, and fingerprints it. Nothing is sent. */
  sign<Name extends Flow>(
    draft: Draft<Name>,
    options: SigningTerms & CallOptions = {},
  ): Promise<Envelope<Name>> {
    const keys = this.#parts.read(IntentSettings).FLOW_INTENT_KEYS;
    return this.#calls.run(options.signal, async (stop) =>
      signDraft(draft, options, await this.#parts.manifest(stop), keys),
    );
  }

  /** Resolves when Kafka has the envelope. A large request goes through the store. Sending twice is safe. */
  send(envelope: Envelope, options: SendOptions = {}): Promise<Sent> {
    return this.#calls.run(options.signal, (stop) => send(this.#parts, envelope, options, stop));
  }

  /** Sends the envelope and waits, with no time limit of its own, for its first result. */
  run<Name extends Flow>(envelope: Envelope<Name>, options: SendOptions = {}): Promise<VerifiedResult<Name>> {
    const canceled = new AbortController();
    const signal = options.signal ? AbortSignal.any([options.signal, canceled.signal]) : canceled.signal;
    return this.#calls
      .run(signal, (stop) => {
        this.#waits.set(canceled, this.#parts.addressOf(envelope).runId);
        return roundTrip(this.#parts, envelope, options, stop);
      })
      .finally(() => this.#waits.delete(canceled));
  }

  /** Reads results in a consumer group until the signal aborts or the client closes. Once begun, it outlasts an outage. */
  consumeResults(consumer: ResultConsumer): Promise<void> {
    return this.#calls.run(consumer.signal, (stop) => consumeResults(this.#parts, consumer, stop));
  }

  /** Checks a result that the caller consumed itself against its request, and fetches a report that is stored. */
  verify<Name extends Flow>(
    received: Received,
    ticket: Ticket<Name>,
    { signal }: CallOptions = {},
  ): Promise<VerifiedResult<Name>> {
    return this.#calls.run(signal, (stop) => verify(this.#parts, parseResult(received), ticket, stop));
  }

  /** Fetches and verifies the full report behind a minimal one's `evidence.ref`. */
  evidence<Name extends Flow>(
    ref: FlowArtifactRef,
    ticket: Ticket<Name>,
    { signal }: CallOptions = {},
  ): Promise<FullReport<Name>> {
    return this.#calls.run(
      signal,
      (stop) =>
        fetchReport(this.#parts, ref, 'flow_result_evidence', ticket, stop) as Promise<FullReport<Name>>,
    );
  }

  /** For a caller with its own producer: stores the request, and gives the envelope with a reference to it. */
  upload(envelope: Envelope, { signal }: CallOptions = {}): Promise<Envelope> {
    return this.#calls.run(signal, (stop) => byReference(this.#parts, envelope, stop));
  }

  /** Fetches a request that was uploaded, to sign it again. Its reference may have expired. */
  download(
    envelope: RequestAddress & { payload_ref?: unknown },
    { signal }: CallOptions = {},
  ): Promise<unknown> {
    const { store } = this.#parts;
    return this.#calls.run(signal, async (stop) =>
      parseJson(await store.readRequest(envelope.payload_ref, this.#parts.addressOf(envelope), stop)),
    );
  }

  /** Sends a signed cancellation, and waits for a receipt that verifies. */
  cancel(cancellation: Cancellation, { signal }: CallOptions = {}): Promise<CancellationReceipt> {
    return this.#calls.run(signal, async (stop) => {
      const receipt = await exchangeCommand(this.#parts, commandFor(this.#parts, cancellation), stop);
      this.#endWaits(receipt.run_id);
      return receipt;
    });
  }

  /** Resolves when Kafka has the signed command, and gives it. */
  sendCancellation(cancellation: Cancellation, { signal }: CallOptions = {}): Promise<CancellationCommand> {
    return this.#calls.run(signal, async (stop) => {
      const command = commandFor(this.#parts, cancellation);
      await sendCommand(this.#parts, command, stop);
      this.#endWaits(command.run_id);
      return command;
    });
  }

  /** Checks a receipt that the caller consumed itself. Without `command_id`, any command's receipt will do. */
  verifyReceipt(received: Received, expected: Omit<Cancellation, 'reason_code'>): CancellationReceipt {
    return verifyReceipt(this.#parts, received, expected);
  }

  /** Sends the request over HTTP, and waits until its run has ended. Sending the same ids again joins that run. */
  analyze<Name extends Flow>(
    draft: HttpDraft<Name>,
    { snapshotId, signal }: Pick<Terms, 'snapshotId'> & CallOptions = {},
  ): Promise<EndedRun<Name>> {
    return this.#calls.run(signal, (stop) => analyze(this.#parts, draft, snapshotId, stop));
  }

  /** Reads the run that `analyze` started under these ids, without waiting. */
  readRun(ids: RequestAddress, { signal }: CallOptions = {}): Promise<Run> {
    return this.#calls.run(signal, (stop) => readRun(this.#parts, ids, {}, stop));
  }

  /** Drains the consumers, ends all other calls with `client_closed`, and closes the connections. */
  async close(): Promise<void> {
    await this.#calls.close();
    await this.#parts.close();
  }

  [Symbol.asyncDispose](): Promise<void> {
    return this.close();
  }

  /** A cancelled request gets no result. */
  #endWaits(runId: string | null | undefined): void {
    for (const [wait, awaited] of this.#waits)
      if (awaited === runId) wait.abort(new CisError('flow_canceled'));
  }
}
