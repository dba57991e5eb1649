import { spawn } from 'node:child_process';
import { CisError } from '@cis/contracts/core';
import { Injectable } from '@nestjs/common';
import { MediaSettings } from '../media.settings';
import { type HostReply, type HostRequest, ISOLATION_HOST } from './isolation-host';
import { createSlots, type Slots } from './slots';
import { bareEnvironment, supervise } from './supervise';

/** The watchdog and the kernel send the first, and V8 raises the second when its heap is full. */
const OUT_OF_MEMORY_SIGNALS: unknown[] = ['SIGKILL', 'SIGABRT'];

/** Parses a stranger's file in a child process. A thread would not do: its cap leaves out buffers, wasm and native code. */
@Injectable()
export class IsolatedParser {
  private readonly slots: Slots;

  constructor(private readonly settings: MediaSettings) {
    this.slots = createSlots(settings.MEDIA_PARSER_CONCURRENCY);
  }

  /** Calls the default export of a CommonJS file. The input and the output travel by structured clone. */
  run<Output>(entryPath: string, input: unknown, signal: AbortSignal): Promise<Output> {
    return this.slots(() => this.runInChild<Output>(entryPath, input, signal), signal);
  }

  private async runInChild<Output>(entryPath: string, input: unknown, signal: AbortSignal): Promise<Output> {
    const { MEDIA_PARSER_MEMORY_MB, MEDIA_PARSER_TIMEOUT_SECONDS } = this.settings;
    const child = spawn(
      process.execPath,
      [`--max-old-space-size=${MEDIA_PARSER_MEMORY_MB}`, '--eval', ISOLATION_HOST],
      // A parser's warnings can quote the file, so its output goes nowhere.
      { env: bareEnvironment(), stdio: ['ignore', 'ignore', 'ignore', 'ipc'], serialization: 'advanced' },
    );
    const replies: HostReply<Output>[] = [];
    child.on('message', (reply) => replies.push(reply as HostReply<Output>));
    const limits = { maxResidentBytes: MEDIA_PARSER_MEMORY_MB * 2 ** 20, parentPid: process.pid };
    // A child that dies before it has read this is reported by its exit.
    child.send({ entryPath, input, limits } satisfies HostRequest, () => undefined);

    const exit = await supervise(child, MEDIA_PARSER_TIMEOUT_SECONDS * 1000, signal);
    const [reply] = replies;
    if (reply && 'output' in reply) return reply.output;
    if (reply) throw CisError.fromWireCode(reply.wireCode);
    throw new CisError(
      OUT_OF_MEMORY_SIGNALS.includes(exit.signal) ? 'media_parse_out_of_memory' : 'media_unreadable',
    );
  }
}
