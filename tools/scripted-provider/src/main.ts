import { startScriptedProvider } from './server';

const { PORT = '0', HOST } = process.env;

startScriptedProvider({ port: Number(PORT), host: HOST }).then(
  ({ url }) =>
    console.log(`Scripted provider listening on ${url}. Its answers are placeholders, not analyses.`),
  (error: unknown) => {
    console.error(`The scripted provider could not start: ${String(error)}`);
    process.exitCode = 1;
  },
);
