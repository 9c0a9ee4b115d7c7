import { storePicture } from "~/features/uploads/pictures.server";
import { endpoint, json } from "~/lib/http/api.server";
import { readUploadForm } from "~/lib/http/body.server";
import { fileOf } from "~/lib/input/form";
import type { Route } from "./+types/upload";
import { withToken } from "./bearer.server";

export const loader = endpoint<Route.LoaderArgs>({
  POST: withToken(async ({ request }) => {
    const { address: imageUrl } = await storePicture(fileOf(await readUploadForm(request), "image"), "ad");
    return json({ success: true, imageUrl }, { status: 201 });
  }),
});
export const action = loader;
