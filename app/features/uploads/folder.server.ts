// The folder of the site's pictures. A restore doesn't keep the site closed until its pictures have been moved there.
// They are read from where they were unpacked meanwhile, and whatever would change or copy the folder waits.
import { existsSync } from "node:fs";
import { kept } from "~db/store";
import { settings } from "~/lib/runtime/settings.server";

const arrival = kept((): { folder?: string; move?(): Promise<void>; moved?: Promise<void> } => ({}));

/** Has the pictures read from `folder` until `move` has put them in place, and removed it. */
export const expectPictures = (folder: string, move: () => Promise<void>) =>
  void Object.assign(arrival(), { folder, move });

/** Where the pictures can be read now. */
export function picturesFolder() {
  const { folder } = arrival();
  return folder && existsSync(folder) ? folder : settings.UPLOADS_DIR;
}

/** Resolves once `UPLOADS_DIR` has the site's pictures. After a failure, the next call tries again. */
export async function picturesInPlace() {
  const state = arrival();
  await (state.moved ??= state.move?.().then(
    () => void delete state.folder,
    (error: unknown) => {
      delete state.moved;
      throw error;
    },
  ));
}
