// Work in a process of its own can't stall visitors, gives all of its memory back, and fails alone.
import { fork } from "node:child_process";
import { once } from "node:events";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { asWriter, storeClosing } from "~db/store";
import { PACKAGE_ROOT } from "./disk.server";
import { AppError } from "../http/errors";

/** app/commands/entry.ts adds its table of tasks to this, which ties each name to its function's types. */
// eslint-disable-next-line @typescript-eslint/no-empty-object-type
export interface Tasks {}
type Task<Name extends keyof Tasks> = Awaited<ReturnType<Tasks[Name]>>;
type ResultOf<Name extends keyof Tasks> = Awaited<ReturnType<Task<Name>>>;

type Failure = Pick<Error, "message" | "stack"> &
  Partial<Pick<AppError, "kind" | "fields">> & { code?: string; syscall?: string };
type Reply<Result> = { result: Result } | { failure: Failure };

const HEAP_LIMITS = ["--max-old-space-size=384", "--max-semi-space-size=8"];

/** The task's process was killed before it sent a result, for lack of memory or by its `signal`. */
export class TaskEnded extends Error {
  constructor(readonly signal: string | null) {
    super(`The task's process ended (${signal ?? "exit"})`);
  }
}

async function runTask<Result>(name: string, input: unknown, signals: AbortSignal[]) {
  for (const signal of signals) signal.throwIfAborted();
  const child = fork(join(PACKAGE_ROOT, "bin/task.js"), [name], {
    execArgv: HEAP_LIMITS,
    serialization: "advanced",
  });
  const kill = () => child.kill("SIGKILL");
  for (const signal of signals) signal.addEventListener("abort", kill);
  let reply: Reply<Result> | undefined;
  child.once("message", (message: typeof reply) => {
    reply = message;
    kill();
  });
  // If the child dies before reading this, the error is reported below.
  child.send({ input }, () => {});
  await once(child, "close").finally(() =>
    signals.forEach((signal) => signal.removeEventListener("abort", kill)),
  );
  return reply ?? new TaskEnded(child.signalCode);
}

/** Runs one of the `Tasks`, as one of the store's writers. An `AppError` arrives as one. */
export async function runInChildProcess<Name extends keyof Tasks>(
  name: Name,
  input: Parameters<Task<Name>>[0],
  signal?: AbortSignal,
): Promise<ResultOf<Name>> {
  const reply = await asWriter((closing) =>
    runTask<ResultOf<Name>>(name, input, signal ? [closing, signal] : [closing]),
  );
  if (reply instanceof TaskEnded) {
    storeClosing().throwIfAborted();
    throw reply;
  }
  if ("result" in reply) return reply.result;
  const { kind, message, fields } = reply.failure;
  throw kind ? new AppError(kind, message, { fields }) : Object.assign(new Error(), reply.failure);
}

/** The child's side of `runInChildProcess`. */
export async function runForParent(work: (input: never) => Promise<unknown>) {
  // Unlike exit, this doesn't wait for a library's threads.
  process.once("disconnect", () => process.kill(process.pid, "SIGKILL"));
  const received = once(process, "message");
  // When memory runs out, Linux then ends this process rather than the server. No other system has the file.
  await writeFile("/proc/self/oom_score_adj", "1000").catch(() => {});
  const [{ input }] = await received;
  const reply: Reply<unknown> = await work(input as never).then(
    (result) => ({ result }),
    ({ message, stack, kind, fields, code, syscall }: Failure) => ({
      failure: { message, stack, kind, fields, code, ...(syscall && { syscall }) },
    }),
  );
  process.send?.(reply);
}
