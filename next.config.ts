import type { NextConfig } from "next";

const config: NextConfig = {
  // `npm run typecheck` does this, and a start should not wait for it.
  typescript: { ignoreBuildErrors: true },
  devIndicators: false,
  agentRules: false,
  poweredByHeader: false,
  // Our own server compresses, since it knows which callers gain by it.
  compress: false,
};

export default config;
