import { fieldError } from "~/lib/errors";
import { explain } from "~/lib/faults.server";
import { fileOf } from "~/lib/form";
import { UPLOAD_MESSAGES } from "./messages";
import { storePicture, type PictureUse } from "./pictures.server";

/** Stores the form's picture, if it has one. Any failure is an error of the `image` field. */
export async function storeFormPicture(form: FormData, use: PictureUse) {
  const file = fileOf(form, "image");
  try {
    return file && (await storePicture(file, use));
  } catch (error) {
    const { kind, message } = explain(error);
    throw fieldError("image", kind === "unexpected" ? UPLOAD_MESSAGES.unknown : message, kind);
  }
}
