import { storePicture } from "~/features/uploads/pictures.server";
import { endpoint, json } from "~/lib/api.server";
import { readUploadForm } from "~/lib/body.server";
import { fileOf } from "~/lib/form";
import type { Route } from "./+types/upload";
import { withToken } from "./bearer.server";

export const loader = endpoint<Route.LoaderArgs>({
  POST: withToken(async ({ request }) => {
    const { address: imageUrl } = await storePicture(fileOf(await readUploadForm(request), "image"), "ad");
    return json({ success: true, imageUrl }, { status: 201 });
  }),
});
export const action = loader;
