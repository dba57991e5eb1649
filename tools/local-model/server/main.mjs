// An OpenAI-compatible server for one GGUF model. It is plain JavaScript, since its engine is installed on
// first use and so has no types in the workspace.
import { createServer } from 'node:http';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { pathToFileURL } from 'node:url';
import pLimit from 'p-limit';
import { chatHistory, loadChatModel, RequestError } from './chat-model.mjs';

const { engineDirectory, modelName, host, port, ...model } = JSON.parse(process.argv[2]);

const enginePath = createRequire(join(engineDirectory, 'package.json')).resolve('node-llama-cpp');
const answer = await loadChatModel(await import(pathToFileURL(enginePath)), model);
const oneAtATime = pLimit(1);

async function complete(request, signal) {
  if (request.url !== '/v1/chat/completions') throw new RequestError('not_found');
  const { messages, response_format, temperature, max_tokens } = await json(request);
  const question = {
    history: chatHistory(messages),
    schema: response_format?.json_schema?.schema,
    temperature,
    maxTokens: max_tokens,
  };
  const { content, finishReason, usage } = await oneAtATime(() => {
    signal.throwIfAborted();
    return answer(question, signal);
  });
  const choice = { index: 0, finish_reason: finishReason, message: { role: 'assistant', content } };
  return { object: 'chat.completion', model: modelName, choices: [choice], usage };
}

createServer(async (request, response) => {
  const hangUp = new AbortController();
  response.once('close', () => hangUp.abort());
  const send = (status, body) =>
    response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify(body));
  try {
    send(200, await complete(request, hangUp.signal));
  } catch (error) {
    // The message is left out, because it can quote the prompt.
    const code = error instanceof RequestError ? error.code : error.name;
    console.error(`Request failed: ${code}`);
    send(error instanceof RequestError ? 400 : 500, { error: { code } });
  }
}).listen(port, host, () => console.log('Listening'));
