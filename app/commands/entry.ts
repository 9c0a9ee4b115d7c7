// The bundle's entry. It loads only what the process is started for, so that a task starts small and fast.
import { answerParent, type TaskName } from "~/lib/runtime/apart.server";

export const runCommand = async (args: string[]) => (await import("./command")).runCommand(args);

const TASKS: Record<TaskName, () => Promise<(input: never) => Promise<unknown>>> = {
  picture: async () => (await import("~/features/uploads/convert.server")).convertPicture,
  card: async () => (await import("~/features/uploads/convert.server")).drawCard,
  icon: async () => (await import("~/features/uploads/convert.server")).drawIcon,
  archive: async () => (await import("~/features/backups/archive.server")).writeArchive,
  import: async () => (await import("~/features/transfer/upload-plan.server")).planUpload,
  workbook: async () => (await import("~/features/transfer/write-workbook.server")).writeWorkbookApart,
};

export const runTask = (name: TaskName) => answerParent(async (input) => (await TASKS[name]())(input));
