#!/usr/bin/env -S node --
// The `cis` program. Like run.mjs it has no dependencies, and starts on a Node that is older than the apps need.
import { ensureToolchain, runInCheckout } from './checkout.mjs';
import { main } from './child.mjs';
import { runInstalled } from './installed.mjs';
import { IS_CHECKOUT } from './toolchain.mjs';

await main(async (args) => {
  if (!IS_CHECKOUT) return runInstalled(args);
  await ensureToolchain();
  await runInCheckout(args, process.cwd());
});
