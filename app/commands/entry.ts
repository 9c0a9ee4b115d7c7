// The bundle's entry. It loads only what the process is started for, so that a task starts small and fast.
import { runForParent } from "~/lib/runtime/child-process.server";

export const runCommand = async (args: string[]) => (await import("./command")).runCommand(args);

const TASKS = {
  picture: async () => (await import("~/features/uploads/convert.server")).convertPicture,
  pictureSize: async () => (await import("~/features/uploads/convert.server")).readSize,
  card: async () => (await import("~/features/uploads/convert.server")).drawCard,
  icon: async () => (await import("~/features/uploads/convert.server")).drawIcon,
  archive: async () => (await import("~/features/backups/archive.server")).writeArchive,
  salvage: async () => (await import("~/features/backups/archive.server")).salvage,
  unpack: async () => (await import("~/features/backups/unpack.server")).unpackBackup,
  import: async () => (await import("~/features/transfer/upload-plan.server")).planUpload,
};

type TaskTable = typeof TASKS;
declare module "~/lib/runtime/child-process.server" {
  // eslint-disable-next-line @typescript-eslint/no-empty-object-type
  interface Tasks extends TaskTable {}
}

export const runTask = (name: keyof TaskTable) => runForParent(async (input) => (await TASKS[name]())(input));
