// The server's side of a form that edits something. It returns what was typed, and overwrites nobody else's change.
import { isDeepStrictEqual } from "node:util";
import { data } from "react-router";
import { findDraft, isAnothers, saveDraft } from "~/features/admins/drafts.server";
import { ARTICLE_NAME, PREVIEW_ARTICLE } from "~/features/articles/intents";
import type { PictureUse } from "~/features/uploads/convert.server";
import { storeFormPicture } from "~/features/uploads/pictures.server";
import { MAX_ADDRESS_CHARS } from "~/lib/constants";
import { parseFields, readUploadForm } from "~/lib/http/body.server";
import { AppError, fieldError } from "~/lib/http/errors";
import { refusal } from "~/lib/http/refusal.server";
import {
  readFields,
  retypeMessage,
  textOf,
  toFormData,
  typedSecretsIn,
  valuesIn,
  type FormFields,
  type FormOutcome,
  type FormState,
} from "~/lib/input/form";
import { repairAddress, repairNumber } from "~/lib/input/pasted.server";
import { ARTICLE_PICTURE } from "~/lib/input/pictures";
import { differences } from "~/lib/input/validation.server";
import { reportError } from "~/lib/runtime/faults.server";
import { newId } from "~/lib/runtime/random.server";
import type { Notice } from "~/ui/panel/Shell";
import { panelOf, type Args, type Submission } from "./action.server";
import { isAfterActionContext } from "./session.server";

/** Reads a form as it was sent, whether that was just now or before it became a draft. */
function stateIn<Values>(fields: FormFields<Values>, form: FormData) {
  const base = parseFields(textOf(form, "base"));
  return {
    base: base && valuesIn(fields, base),
    values: readFields(fields, form),
    typedSecrets: typedSecretsIn(form),
  };
}

/** The form as its draft has it, or else as it is stored. A draft that has been saved since leads to the screen. */
export async function loadForm<Values>(
  args: Args,
  fields: FormFields<Values>,
  loadStored: () => Promise<object>,
): Promise<FormState<Values>> {
  const formId = args.url.searchParams.get("draft") || newId();
  // The action's result has the form, which must be shown even if its item has been deleted meanwhile.
  const isAfterAction = args.context.get(isAfterActionContext);
  const { toScreen, actor } = panelOf(args);
  const draft = isAfterAction ? undefined : await findDraft(actor.admin.id, formId);
  if (draft?.isDone) throw toScreen();
  const whose = { formId, adminId: actor.admin.id };
  if (draft?.values) {
    const state = stateIn(fields, toFormData(draft.values));
    return { ...whose, ...state, isRecalled: !isDeepStrictEqual(state.values, state.base) };
  }
  const values = valuesIn(
    fields,
    await loadStored().catch((error: unknown) => (isAfterAction ? {} : Promise.reject(error))),
  );
  return { ...whose, base: values, values };
}

const CLASH =
  "Siz düzenlerken başkası da aynı alanı değiştirdi. Hangisinin kalacağını seçip yeniden kaydedin.";

const meansTheSame = (typed: string, stored: string) =>
  typed.length <= MAX_ADDRESS_CHARS &&
  [String(repairNumber(typed)), repairAddress(typed, false)].includes(stored);

/** Each checkbox is merged by itself, so two people's changes to a group never clash. */
const mergeTicks = (base: string[], mine: string[], theirs: string[]) =>
  [...new Set([...mine, ...theirs])]
    .filter((tick) => !base.includes(tick) || (mine.includes(tick) && theirs.includes(tick)))
    .sort();

/**
 * The fields that this person changed. Those that someone else changed too go into `clashes`, and it throws until
 * each has a choice.
 */
function ownChanges<Values extends object>(
  stored: Values,
  { base = stored, values }: FormState<Values>,
  form: FormData,
  clashes: NonNullable<FormOutcome<Values>["clashes"]>,
) {
  const changes = differences(stored, differences(base, values));
  for (const name of Object.keys(changes) as (keyof Values & string)[]) {
    const was = base[name];
    const mine = values[name];
    const now = stored[name];
    if (Array.isArray(was) && Array.isArray(mine) && Array.isArray(now)) {
      Reflect.set(changes, name, mergeTicks(was, mine, now));
      continue;
    }
    const theirs = String(now);
    if (now === was || meansTheSame(String(mine), theirs)) continue;
    // A choice holds only for the value that was shown with it.
    const choice = textOf(form, `seen.${name}`) === theirs ? textOf(form, `keep.${name}`) : "";
    clashes[name] = { theirs, choice };
    if (choice !== "mine") Reflect.deleteProperty(changes, name);
  }
  if (Object.values(clashes).some(({ choice }) => !choice)) throw new AppError("conflict", CLASH);
  return changes;
}

/**
 * An empty secret field leaves the stored secret as it is, which isn't what somebody who typed a new one expects.
 * They are told once, and may then send the field empty.
 */
function refuseDroppedSecret(sent: { typedSecrets: string[] }, form: FormData) {
  const dropped = sent.typedSecrets.find((name) => !textOf(form, name));
  if (!dropped) return;
  sent.typedSecrets = sent.typedSecrets.filter((name) => name !== dropped);
  throw fieldError(dropped, `${retypeMessage(dropped)}; vazgeçtiyseniz boş bırakıp yeniden gönderin`);
}

const ANOTHERS_FORM: Notice = {
  text: "Bu form başka bir hesapla doldurulduğu için kaydedilmedi.",
  tone: "warning",
};

/** These only show the form again. */
const SHOWING_INTENTS = ["preview", PREVIEW_ARTICLE, ARTICLE_PICTURE];

export interface Sent<Values> extends Submission {
  /** The button that was pressed, unless it was the one that saves. */
  intent: string;
  values: Values;
  /** Call it inside the transaction that writes the result. */
  changesTo(stored: object): Partial<Values>;
  /** Keeps the form as it is now for a later screen, and returns the `draft` that brings it back. */
  keep(): Promise<string>;
}

/**
 * `work` ends in a redirect, or stays in the form with some fields filled in. Whatever fails, the response holds what
 * was typed. `picture` names the field that the form's file is for.
 */
export const editAction =
  <Values extends object, Extra = object>(
    fields: FormFields<Values>,
    work: (sent: Sent<Values>) => Promise<Response | (Partial<NoInfer<Values>> & Partial<Extra>)>,
    picture?: { field: keyof Values; use: PictureUse },
  ) =>
  async (args: Args) => {
    const filledIn = {};
    const outcome: FormOutcome<Values & Extra> = { filledIn };
    try {
      const form = await readUploadForm(args.request);
      const panel = panelOf(args);
      const adminId = panel.actor.admin.id;
      // Without scripts, Back sends a refused form again, whoever has signed in since.
      if (isAnothers(textOf(form, "typedBy"), adminId)) return panel.toScreen(ANOTHERS_FORM);
      const intent = textOf(form, "intent");
      const sent = { formId: textOf(form, "formId") || newId(), ...stateIn(fields, form) };
      const { formId, values } = sent;
      Object.assign(outcome, { sent, intent });
      /** Changes fields of the form, even if it is then refused. */
      function fillIn(filled: object) {
        Object.assign(values, filled);
        Object.assign(filledIn, filled);
      }
      const address = picture && (await storeFormPicture(form, picture.use));
      if (address) {
        fillIn({ [picture.field]: address });
        // Empties the file's input, so that the next request doesn't upload it again.
        Object.assign(filledIn, { image: "" });
      }

      const inArticle = await storeFormPicture(form, "article", ARTICLE_PICTURE);
      if (inArticle) {
        const name = textOf(form, ARTICLE_NAME);
        const markdown = `![](${inArticle})`;
        if (intent === ARTICLE_PICTURE) outcome.picture = markdown;
        else if (Object.hasOwn(fields, name))
          fillIn({ [name]: `${Reflect.get(values, name) ?? ""}\n\n${markdown}`.trim() });
      }
      if (SHOWING_INTENTS.includes(intent)) return data(outcome);

      refuseDroppedSecret(sent, form);
      const result = await work({
        ...args,
        ...panel,
        form,
        intent,
        values,
        changesTo: (stored) => ownChanges(valuesIn(fields, stored), sent, form, (outcome.clashes = {})),
        async keep() {
          // Where scripts run, the browser's store has the values, and the draft only says that the form is open.
          await saveDraft(
            adminId,
            formId,
            panel.isWholePage ? { values: { ...values, base: textOf(form, "base") } } : {},
          );
          return formId;
        },
      });
      if (!(result instanceof Response)) {
        fillIn(result);
        return data(outcome);
      }
      // The save has happened, so a failure to mark the draft must not be reported as its failure.
      const draft = args.url.searchParams.get("draft");
      if (draft && !intent) await saveDraft(adminId, draft, { isDone: true }).catch(reportError);
      return result;
    } catch (error) {
      return refusal(error, outcome);
    }
  };
