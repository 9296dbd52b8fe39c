import path from "node:path";
import { z } from "zod";
import type { Checkout } from "./checkout";

const optionsSchema = z
  .object({ port: z.coerce.number().optional(), command: z.string().optional() })
  .catch({});
const projectSchema = z.object({
  name: z.string().optional(),
  targets: z
    .record(
      z.string(),
      z.object({ executor: z.string().optional(), command: z.string().optional(), options: optionsSchema }),
    )
    .default({}),
});

/** The command that an executor stands for, so that the rules for scripts apply to it. */
const EXECUTORS: [RegExp, string][] = [
  [/next:server$/, "next dev"],
  [/vite:dev-server$/, "vite"],
  [/vite:preview-server$/, "vite preview"],
  [/(angular|webpack|rspack|react|web).*:.*(dev|file)-server$/, "nx-dev-server"],
  [/(js|node):(node|execute)$/, "node src/main.ts"],
];

export interface NxProject {
  name: string;
  targets: Record<string, { command: string; port: number | null }>;
}

export function readNxProject(checkout: Checkout, folder: string): NxProject | null {
  const project = checkout.data(path.posix.join(folder, "project.json"), projectSchema);
  if (!project) return null;
  const targets = Object.entries(project.targets).map(([name, { executor = "", command, options }]) => {
    const known = EXECUTORS.find(([pattern]) => pattern.test(executor))?.[1];
    return [
      name,
      { command: command ?? options.command ?? known ?? "nx", port: options.port ?? null },
    ] as const;
  });
  return {
    name: project.name ?? path.basename(checkout.absolute(folder)),
    targets: Object.fromEntries(targets),
  };
}
