/** @type {import("next").NextConfig} */
export default {
  poweredByHeader: false,
  devIndicators: false,
  agentRules: false,
  // `npm run typecheck` does this once, for the pages and the server together.
  typescript: { ignoreBuildErrors: true },
  serverExternalPackages: ["piscina", "pg", "pino", "prom-client", "undici", "@prisma/client", "@prisma/adapter-pg"],
  // A page that redirects would first stream the loading screen, and then load a second time.
  redirects: async () => [{ source: "/audit", destination: "/audit/quotes", permanent: false }],
  experimental: {
    optimizePackageImports: ["@tremor/react", "@remixicon/react"],
    // Loading every page at start would hold up the first quotes after a restart, and costs memory that few pages use.
    preloadEntriesOnStart: false,
  },
};
