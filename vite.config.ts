import { reactRouter } from "@react-router/dev/vite";
import assert from "node:assert/strict";
import { build, defineConfig, type EnvironmentOptions, type Plugin, type Rolldown } from "vite";

/** Every public page but the advertisers'. */
const FIRST_VISIT = /app\/(entry\.client|root|routes\/site\/(?!advertise|counting-rules)[\w-]+)\.tsx$/;
const ADVERTISERS_PAGES = /app\/routes\/site\/(advertise|advertiser-report|counting-rules)\.tsx$/;
const OUTSIDE_PANEL = /app\/routes\/site\//;

function isUsedBy(pages: RegExp, id: string, graph: Rolldown.ChunkingContext) {
  const reached = new Set([id]);
  for (const module of reached) {
    if (pages.test(module)) return true;
    for (const importer of graph.getModuleInfo(module)?.importers ?? []) reached.add(importer);
  }
  return false;
}

const group = (
  name: string,
  has: (id: string, graph: Rolldown.ChunkingContext) => boolean,
): Rolldown.CodeSplittingGroup => ({
  name: (id, graph) => (has(id, graph) && !graph.getModuleInfo(id)?.isEntry ? name : null),
});

/**
 * A first visit takes one large script and one stylesheet, where it would take thirty small ones. The panel has one
 * of each too. Its routes then all name the same files, which halves the route table that every visitor downloads.
 * A module goes to the first group that it fits.
 */
const groups = [
  group("portal", (id, graph) => isUsedBy(FIRST_VISIT, id, graph)),
  group("report", (id, graph) => isUsedBy(ADVERTISERS_PAGES, id, graph)),
  group("panel", (id, graph) => !isUsedBy(OUTSIDE_PANEL, id, graph)),
];

/** The first with `:has()`, `dialog` and `dvh`. The default would write media queries that iOS 15 ignores. */
export const OLDEST_BROWSERS = ["ios15.4", "safari15.4", "chrome108", "firefox121"];

/** The package names only its development build. The other one lacks the warnings, and 1 kB. */
const ROUTER_FOR_PRODUCTION = Object.entries({
  "react-router": "index",
  "react-router/dom": "dom-export",
}).map(([name, file]) => ({
  find: new RegExp(`^${name}$`),
  replacement: `${import.meta.dirname}/node_modules/react-router/dist/production/${file}.mjs`,
}));

const client: EnvironmentOptions = {
  build: {
    target: OLDEST_BROWSERS,
    rollupOptions: {
      // The router's warnings are for developers, who get them from `npm run dev`. Their texts take 1 kB.
      treeshake: { manualPureFunctions: ["warning", "warningOnce", "warnOnce"] },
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

/** V8 keeps a module's source for good, and one Turkish letter in it makes every character take two bytes. */
const asciiOnly: Rolldown.Plugin = {
  name: "ascii-only",
  generateBundle(_, bundle) {
    for (const file of Object.values(bundle))
      if (file.type === "chunk")
        file.code = file.code.replace(/\\\\|\\?([\u0080-\uffff])/g, (pair, letter?: string) =>
          letter ? `\\u${letter.charCodeAt(0).toString(16).padStart(4, "0")}` : pair,
        );
  },
};

async function bundleInlineScript(entry: string) {
  const result = await build({
    configFile: false,
    root: import.meta.dirname,
    logLevel: "warn",
    resolve: { tsconfigPaths: true },
    build: {
      write: false,
      target: OLDEST_BROWSERS,
      // Vite demands a name for the script's exports, although it has none.
      lib: { entry, formats: ["iife"], name: "unused" },
      // `const` lets the minifier write a constant's value where it is used.
      rollupOptions: { output: { topLevelVar: false } },
    },
  });
  const [bundle] = [result].flat();
  assert(bundle && "output" in bundle);
  return bundle.output[0];
}

/**
 * `import code from "./name.inline?code"` gives that file, with what it imports, as one minified script for the server
 * to write into a page. The browser's bundle gets an empty string, since the script has run by then.
 */
export const inlineScripts: Plugin = {
  name: "inline-scripts",
  load: {
    filter: { id: /\.inline\.ts\?code$/ },
    async handler(id) {
      if (this.environment.config.consumer === "client") return 'export default "";';
      const { code, moduleIds } = await bundleInlineScript(id.replace("?code", ""));
      for (const file of moduleIds) this.addWatchFile(file);
      return `export default ${JSON.stringify(code.trim())};`;
    },
  },
};

const server: EnvironmentOptions = {
  // The command and the routes are one bundle, so they share one connection, cache and job runner.
  build: {
    rollupOptions: { input: "./app/commands/entry.ts", output: { comments: false }, plugins: [asciiOnly] },
  },
  // Bundling the libraries leaves out what we don't use of them, which saves memory and start-up time.
  resolve: { noExternal: true, external: ["better-sqlite3", "sharp"] },
  keepProcessEnv: true,
  define: { "process.env.NODE_ENV": '"production"' },
};

export default defineConfig(({ command }) => ({
  plugins: [inlineScripts, reactRouter()],
  resolve: { tsconfigPaths: true, alias: command === "build" ? ROUTER_FOR_PRODUCTION : [] },
  // Styles are minified by this setting, whatever the environment says.
  build: { cssTarget: OLDEST_BROWSERS, rollupOptions: { checks: { pluginTimings: false } } },
  environments: command === "build" ? { client, ssr: server } : undefined,
}));
