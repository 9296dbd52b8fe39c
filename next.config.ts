import type { NextConfig } from "next";

const root = import.meta.dirname;

const config: NextConfig = {
  output: "standalone",
  outputFileTracingRoot: root,
  turbopack: { root },
  images: { unoptimized: true },
  poweredByHeader: false,
  devIndicators: false,
  // `npm run typecheck` does this in CI; doing it here too would add a minute to every first start.
  typescript: { ignoreBuildErrors: true },
  // An agent file may have 1 MB, and a save sends it with the text that it started from.
  experimental: { serverActions: { bodySizeLimit: "4mb" } },
};

export default config;
