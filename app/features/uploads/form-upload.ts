import { MAX_IMAGE_BYTES } from "~/lib/constants";
import { fileOf } from "~/lib/form";
import { MESSAGES } from "~/lib/messages";
import { orRefusal, type Refusal } from "~/lib/refusal";
import { UPLOAD_MESSAGES } from "./messages";

/** `orRefusal` for a form that may carry a picture. A file that is too large is never sent. */
export async function sendWithPicture<Result>(
  form: FormData,
  serverAction: () => Promise<Result>,
  alert: string,
) {
  const file = fileOf(form, "image");
  if (!file) return orRefusal(serverAction, alert);
  if (file.size >= MAX_IMAGE_BYTES) {
    const refused: Refusal = { error: UPLOAD_MESSAGES.tooLarge, fields: { image: UPLOAD_MESSAGES.tooLarge } };
    return refused as Refusal & Partial<Result>;
  }
  return orRefusal(serverAction, (status) =>
    status ? UPLOAD_MESSAGES.failedWith(status) : MESSAGES.noAnswer,
  );
}

/** False for an address that is still being typed, which would be asked of our own server. */
export const isShowable = (address: string) => /^(https?:\/\/.|\/(uploads|images)\/.|blob:)/i.test(address);
