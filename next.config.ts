import type { NextConfig } from "next";

const config: NextConfig = {
  // `npm run typecheck` does this, and a start should not wait for it.
  typescript: { ignoreBuildErrors: true },
  devIndicators: false,
  agentRules: false,
  poweredByHeader: false,
};

export default config;
