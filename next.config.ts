import type { NextConfig } from "next";

const config: NextConfig = {
  // `npm run typecheck` does this, and a start should not wait for it.
  typescript: { ignoreBuildErrors: true },
  devIndicators: false,
  agentRules: false,
  poweredByHeader: false,
  // As for routes: a plan with the most ids at their longest must fit.
  experimental: { serverActions: { bodySizeLimit: "32mb" } },
  // Our own server compresses, since it knows which callers gain by it.
  compress: false,
};

export default config;
