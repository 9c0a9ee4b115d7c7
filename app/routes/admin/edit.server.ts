import { storeFormPicture, type PictureUse } from "~/features/uploads/pictures.server";
import { readUploadForm } from "~/lib/body.server";
import { refusal } from "~/lib/refusal.server";

interface Editing<Values> {
  read(form: FormData): Values;
  /** The field that the form's file is for. */
  picture: { field: keyof Values; use: PictureUse };
  alertFor(form: FormData): string;
  /** Ends in a redirect, or stays in the dialog with some fields filled in. */
  work(values: Values, form: FormData): Promise<Response | Partial<Values>>;
}

/** The action of a form with a picture. Whatever fails, the answer holds what was typed. */
export async function editAction<Values>(
  request: Request,
  { read, picture, alertFor, work }: Editing<Values>,
) {
  let typed: Values | undefined;
  const filledIn: Partial<Values> = {};
  const kept = () => ({ values: typed && { ...typed, ...filledIn }, filledIn });
  // A refused file is told in its own words alone.
  let alert = "";
  try {
    const form = await readUploadForm(request);
    typed = read(form);
    const address = await storeFormPicture(form, picture.use);
    if (address) Object.assign(filledIn, { [picture.field]: address });
    alert = alertFor(form);
    const result = await work({ ...typed, ...filledIn }, form);
    if (result instanceof Response) return result;
    Object.assign(filledIn, result);
    return { ...kept(), error: undefined };
  } catch (error) {
    return refusal(error, alert, kept());
  }
}
