import { ESLint } from "eslint";
import typescript from "typescript-eslint";
import { expect, test } from "vitest";

const eslint = new ESLint({ overrideConfig: typescript.configs.disableTypeChecked });

test.each([
  ["games/a.server.ts", 'export * from "~/features/settings/site.server"', 0],
  ["games/admin/A.tsx", 'export * from "../game"', 0],
  ["games/a.server.ts", 'export * from "~/features/ads/ad"', 1],
  ["games/admin/A.tsx", 'export * from "../../portal/portal"', 1],
  ["reports/a.ts", 'export * from "~/features/jobs/job"', 1],
  ["games/A.tsx", 'export { db } from "~db/store"', 1],
  ["games/a.server.ts", 'export { write } from "~db/write"', 1],
  ["counts/a.server.ts", 'export { write } from "~db/write"', 0],
  ["counts/a.server.ts", 'export * from "~/features/portal/portal"', 1],
  ["games/a.server.ts", "export const read = (request: Request) => request.url", 1],
])("in %s, %s gets %d complaints from the linter", async (file, code, count) => {
  const [{ messages }] = await eslint.lintText(code, { filePath: `app/features/${file}` });
  expect(messages.map(({ ruleId }) => ruleId)).toEqual(
    Array(count).fill(expect.stringContaining("no-restricted-")),
  );
});
