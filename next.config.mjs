/** @type {import("next").NextConfig} */
const config = {
  agentRules: false,
  poweredByHeader: false,
  experimental: {
    // Room for the largest policy or list of payees that a change can hold.
    serverActions: { bodySizeLimit: "16mb" },
    // Turbopack builds only for browser tests, where maps would be most of what it writes.
    turbopackSourceMaps: false,
    turbopackInputSourceMaps: false,
  },
  // An unchanged console is not built again at all, so webpack's cache would cost more than it saves.
  webpack: (settings) => ({ ...settings, cache: false }),
  images: { unoptimized: true },
  // `npm test` runs tsc once over everything, so the build need not.
  typescript: { ignoreBuildErrors: true },
  outputFileTracingRoot: import.meta.dirname,
  serverExternalPackages: [
    "@cedar-policy/cedar-wasm",
    "@prisma/adapter-better-sqlite3",
    "@prisma/adapter-pg",
    "pg",
    "sodium-native",
  ],
};

export default config;
