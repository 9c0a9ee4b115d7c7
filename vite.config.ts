import { reactRouter } from "@react-router/dev/vite";
import { defineConfig } from "vite";

export default defineConfig({
  plugins: [reactRouter()],
  resolve: { tsconfigPaths: true },
  build: { rollupOptions: { checks: { pluginTimings: false } } },
  environments: {
    client: {
      build: {
        rollupOptions: {
          // Nameless files give an ad blocker nothing to match.
          output: {
            hashCharacters: "hex",
            entryFileNames: "assets/[hash].js",
            chunkFileNames: "assets/[hash].js",
          },
        },
      },
    },
    // The command and the routes are one bundle, so they share one connection, cache and job runner.
    ssr: { build: { rollupOptions: { input: "./app/server/command.ts" } } },
  },
});
