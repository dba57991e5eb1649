// The least that any service of this shape must do: read the record, run a workflow of one activity that
// calls the provider, and produce the answer. It validates, builds, encrypts, logs and commits nothing.
import 'reflect-metadata';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { KafkaSettings, PlainProducer, PlainReader } from '@cis/kafka';
import { settingsFrom } from '@cis/runtime';
import { LOOPBACK } from '@cis/stack';
import { Client, Connection } from '@temporalio/client';
import { NativeConnection, Worker } from '@temporalio/worker';
import pLimit from 'p-limit';
import { collectDefaultMetrics, register } from 'prom-client';
import { request } from 'undici';
import type { FloorOptions } from '../system/floor';

const TASK_QUEUE = 'floor';

async function serve(options: FloorOptions): Promise<void> {
  const { temporalAddress: address, namespace } = options;
  const providerCall = readFileSync(options.providerCallFile);
  async function askProvider(): Promise<unknown> {
    const { statusCode, body } = await request(options.providerUrl, {
      method: 'POST',
      headers: { authorization: 'Bearer scripted', 'content-type': 'application/json' },
      body: providerCall,
    });
    if (statusCode !== 200) throw new Error(`The provider answered ${statusCode}`);
    return body.json();
  }
  const worker = await Worker.create({
    connection: await NativeConnection.connect({ address }),
    namespace,
    taskQueue: TASK_QUEUE,
    workflowBundle: { codePath: join(__dirname, 'workflow-bundle.js') },
    activities: { askProvider },
  });

  const client = new Client({ connection: await Connection.connect({ address }), namespace });
  const kafka = settingsFrom(KafkaSettings, { KAFKA_BOOTSTRAP_SERVERS: options.kafkaAddress });
  const producer = new PlainProducer(kafka);
  async function answer(record: string): Promise<void> {
    const { request_id, payload } = JSON.parse(record) as { request_id: string; payload: unknown };
    const start = { workflowId: request_id, taskQueue: TASK_QUEUE, args: [payload] };
    const result: unknown = await client.workflow.execute('FloorWorkflow', start);
    const value = JSON.stringify({ request_id, status: 'completed', result });
    await producer.send({ topic: options.topics.answers, key: request_id, value });
  }
  const inFlight = pLimit(options.inFlight);
  await PlainReader.open(kafka, [options.topics.requests], ({ value }) => {
    void inFlight(answer, String(value));
  });

  collectDefaultMetrics({ eventLoopMonitoringPrecision: 1000 });
  createServer((_, response) => void register.metrics().then((text) => response.end(text))).listen(
    options.port,
    LOOPBACK,
  );
  await worker.run();
}

void serve(JSON.parse(String(process.argv[2])) as FloorOptions);
