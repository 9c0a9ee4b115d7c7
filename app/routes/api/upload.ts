import { storePicture } from "~/features/uploads/pictures.server";
import { endpoint, json } from "~/lib/api.server";
import { readUploadForm } from "~/lib/body.server";
import { fileOf } from "~/lib/form";
import type { Route } from "./+types/upload";
import { requireBearer } from "./bearer.server";

export const loader = endpoint<Route.LoaderArgs>({
  async POST({ request }) {
    await requireBearer(request);
    const imageUrl = await storePicture(fileOf(await readUploadForm(request), "image"), "ad");
    return json({ success: true, imageUrl }, { status: 201 });
  },
});
export const action = loader;
