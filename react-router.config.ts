import type { Config } from "@react-router/dev/config";

export default {
  ssr: true,
  // The route table is small; discovering it lazily would cost a request before each navigation.
  routeDiscovery: { mode: "initial" },
  future: { v8_middleware: true, v8_viteEnvironmentApi: true },
} satisfies Config;
