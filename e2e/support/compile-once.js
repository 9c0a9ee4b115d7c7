// Loaded into Makara under test on Node 20, which has no compile cache. A run starts Makara hundreds of times, and this
// compiles the bundle only for the first, which saves a fifth of a short-lived server's time. It needs Node's internals,
// which no longer change in that line. The installed package and the benchmarks run without it.
import { createRequire } from "node:module";
import { cachedDataVersionTag, setFlagsFromString } from "node:v8";
import { kept } from "./kept.js";

const modules = createRequire(import.meta.url)("internal/modules/esm/utils");
const { compileSourceTextModule } = modules;
const ModuleWrap = compileSourceTextModule("empty", "").constructor;

/** V8 would otherwise leave each function until its first call. */
function compileWhole(url, source) {
  setFlagsFromString("--no-lazy");
  const module = new ModuleWrap(url, undefined, source, 0, 0);
  setFlagsFromString("--lazy");
  return module.createCachedData();
}

modules.compileSourceTextModule = (url, original, loader) => {
  // The names of these files change with their content.
  if (!url.includes("/build/server/assets/")) return compileSourceTextModule(url, original, loader);
  // This V8 loses the link between cached code and `import()`, so those calls go through `import.meta`.
  const source = original.replace(/\bimport\((?=")/g, "import.meta.load(");
  const code = kept([url, cachedDataVersionTag()], () => compileWhole(url, source));
  const module = new ModuleWrap(url, undefined, source, 0, 0, code);
  modules.registerModule(module, {
    initializeImportMeta(meta) {
      loader.importMetaInitialize(meta, { url });
      meta.load = (specifier) => loader.import(specifier, url, {});
    },
  });
  return module;
};
