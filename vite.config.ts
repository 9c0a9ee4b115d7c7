import { reactRouter } from "@react-router/dev/vite";
import { defineConfig, type EnvironmentOptions, type Plugin } from "vite";

const client: EnvironmentOptions = {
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
};

const server: EnvironmentOptions = {
  // The command and the routes are one bundle, so they share one connection, cache and job runner.
  build: { rollupOptions: { input: "./app/server/command.ts", output: { comments: false } } },
  // Bundling the libraries leaves out what we don't use of them, which saves memory and start-up time.
  resolve: { noExternal: true, external: ["better-sqlite3", "sharp"] },
  keepProcessEnv: true,
  define: { "process.env.NODE_ENV": '"production"' },
};

const reactWithoutAsyncHooks: Plugin = {
  name: "react-without-async-hooks",
  enforce: "pre",
  resolveId: (id, importer) =>
    id === "async_hooks" && importer?.includes("react-dom")
      ? `${import.meta.dirname}/app/server/sync-local-storage.ts`
      : null,
};

export default defineConfig(({ command }) => ({
  plugins: [reactRouter(), reactWithoutAsyncHooks],
  resolve: { tsconfigPaths: true },
  build: { rollupOptions: { checks: { pluginTimings: false } } },
  environments: command === "build" ? { client, ssr: server } : undefined,
}));
