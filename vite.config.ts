import { reactRouter } from "@react-router/dev/vite";
import { defineConfig, type EnvironmentOptions, type Rolldown } from "vite";

const FIRST_VISIT = /app\/(entry\.client|root|routes\/site\/(layout|home|game))\.tsx$/;

function isInFirstVisit(id: string, graph: Rolldown.ChunkingContext) {
  const reached = new Set([id]);
  for (const module of reached) {
    if (FIRST_VISIT.test(module)) return true;
    for (const importer of graph.getModuleInfo(module)?.importers ?? []) reached.add(importer);
  }
  return false;
}

const firstVisitGroup = (name: string, test: RegExp): Rolldown.CodeSplittingGroup => ({
  test,
  name: (id, graph) => (isInFirstVisit(id, graph) && !graph.getModuleInfo(id)?.isEntry ? name : null),
});

/** A first visit then takes two large files and one stylesheet, where it would take thirty small ones. */
const groups = [
  { ...firstVisitGroup("libraries", /node_modules/), priority: 1 },
  firstVisitGroup("portal", /./),
];

/** The first with `:has()`, `dialog` and `dvh`. The default would write media queries that iOS 15 ignores. */
export const OLDEST_BROWSERS = ["ios15.4", "safari15.4", "chrome108", "firefox121"];

const client: EnvironmentOptions = {
  build: {
    target: OLDEST_BROWSERS,
    rollupOptions: {
      // Nameless files give an ad blocker nothing to match.
      output: {
        hashCharacters: "hex",
        codeSplitting: { groups },
        entryFileNames: "assets/[hash].js",
        chunkFileNames: "assets/[hash].js",
      },
    },
  },
};

const server: EnvironmentOptions = {
  // The command and the routes are one bundle, so they share one connection, cache and job runner.
  build: { rollupOptions: { input: "./app/commands/entry.ts", output: { comments: false } } },
  // Bundling the libraries leaves out what we don't use of them, which saves memory and start-up time.
  resolve: { noExternal: true, external: ["better-sqlite3", "sharp"] },
  keepProcessEnv: true,
  define: { "process.env.NODE_ENV": '"production"' },
};

export default defineConfig(({ command }) => ({
  plugins: [reactRouter()],
  resolve: { tsconfigPaths: true },
  // Styles are minified by this setting, whatever the environment says.
  build: { cssTarget: OLDEST_BROWSERS, rollupOptions: { checks: { pluginTimings: false } } },
  environments: command === "build" ? { client, ssr: server } : undefined,
}));
