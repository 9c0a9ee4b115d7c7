import { LRUCache } from "lru-cache";
import { hash } from "node:crypto";
import { textOf } from "~/lib/form";

const submissions = new LRUCache<string, Promise<unknown>>({ max: 200 });

/**
 * Does a form's work once, however often the form is sent. The form carries a `formId` from its loader;
 * the same form with other values is other work, and work that failed may be tried again.
 */
export function once<Result>(form: FormData, work: () => Promise<Result>) {
  if (!textOf(form, "formId")) return work();
  const fields = [...form].map(([name, value]) => [
    name,
    typeof value === "string" ? value : [value.name, value.size],
  ]);
  const key = hash("sha256", JSON.stringify(fields));
  const earlier = submissions.get(key) as Promise<Result> | undefined;
  if (earlier) return earlier;

  const result = work();
  submissions.set(key, result);
  result.catch(() => submissions.delete(key));
  return result;
}
