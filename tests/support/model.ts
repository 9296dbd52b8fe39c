import { onTestFinished, vi } from "vitest";
import { type ModelServerOptions, type Script, startModelServer } from "./model-server";

/** Sets variables until the current test ends. */
export function stubEnvironment(variables: Record<string, string>) {
  for (const [name, value] of Object.entries(variables)) vi.stubEnv(name, value);
  onTestFinished(() => void vi.unstubAllEnvs());
}

let started = 0;

/** Makes a scripted server this process's model until the current test ends. */
export async function scriptedModel(script: Script = [], options: ModelServerOptions = {}) {
  // What an endpoint needs is remembered by address and name, and a port can come round again.
  const server = await startModelServer(script, { model: `scripted-model-${++started}`, ...options });
  stubEnvironment(server.env);
  onTestFinished(() => server.close());
  return server;
}
