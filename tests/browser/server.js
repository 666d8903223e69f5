// Starting `whyclust open`, and stopping it.

import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";

/**
 * Lets `work` have the address of a workbench, which must then stop cleanly.
 * @param {string} program @param {string} folder @param {string[]} path The run or input, if any, and further flags.
 * @param {(address: string) => Promise<void>} work
 */
export async function serving(program, folder, path, work) {
  const server = spawn(program, ["open", ...path, "--no-browser"], {
    cwd: folder,
    stdio: ["ignore", "pipe", "inherit"],
  });
  const ended = once(server, "exit");
  try {
    const [address] = await Promise.race([once(createInterface(server.stdout), "line"), ended]);
    assert.equal(typeof address, "string", "the workbench did not start");
    await work(address);
  } finally {
    server.kill();
    await ended;
  }
  assert.equal(server.exitCode, 0);
}
