// Which AI service is asked: the environment's, or the one that is set under 'Ayarlar'.
import * as z from "zod";
import { db } from "~db/connection";
import { requireOwner } from "~/features/admins/admins.server";
import { change } from "~/features/history/change.server";
import type { Actor } from "~/features/history/history";
import { putNote, readNote } from "~/features/notes/notes.server";
import { putSecret, readSecret, removeSecret, secretChange } from "~/features/notes/secrets.server";
import { MAX_ADDRESS_CHARS } from "~/lib/constants";
import { fieldError } from "~/lib/http/errors";
import { settings } from "~/lib/runtime/settings.server";
import { anyText, differences, nameText, validate, webAddress } from "~/lib/input/validation.server";
import { AI_LABELS, AI_TITLE, DEFAULT_AI, type AiField, type AiService } from "./service";

const SERVICE_SETTING = "aiService";

/** A key goes only to the address that it was given for, so the environment's key fixes the address too. */
function fromEnvironment(): Partial<AiService> {
  const { OPENAI_API_KEY: apiKey, OPENAI_BASE_URL, OPENAI_MODEL: aiModel } = settings;
  return differences({}, { apiKey, aiModel, aiAddress: OPENAI_BASE_URL ?? (apiKey && DEFAULT_AI.aiAddress) });
}

export async function getAiService(reader = db): Promise<AiService> {
  const stored = await readNote<Partial<AiService>>(SERVICE_SETTING, reader);
  const service = { ...DEFAULT_AI, ...stored, ...fromEnvironment() };
  return { apiKey: await readSecret("aiKey", service.aiAddress, reader), ...service };
}

export const hasAiService = async () => (await getAiService()).apiKey !== undefined;

/** All that a screen may know of it. */
export async function describeAiService() {
  const { apiKey, ...shown } = await getAiService();
  return { ...shown, hasKey: apiKey !== undefined, fixed: Object.keys(fromEnvironment()) as AiField[] };
}

const serviceSchema = z
  .object({
    aiAddress: webAddress(AI_LABELS.aiAddress)
      .refine((address) => !/[?#]/.test(address), `${AI_LABELS.aiAddress} "?" ya da "#" içeremez`)
      // Services' own pages often show the whole call.
      .transform((address) => address.replace(/(\/chat\/completions)?\/?$/, "")),
    aiModel: nameText(AI_LABELS.aiModel),
    apiKey: anyText(AI_LABELS.apiKey, MAX_ADDRESS_CHARS)
      .trim()
      .regex(/^[!-~]*$/, `${AI_LABELS.apiKey} boşluk ya da Türkçe harf içeremez`),
  })
  .partial();

/** The service as it would be with what was typed. An empty key means the one that is stored. */
export function withTyped(current: AiService, typed: object): Required<AiService> {
  const { apiKey, ...changes } = validate(serviceSchema, typed);
  const service = { ...current, ...changes, ...(apiKey && { apiKey }), ...fromEnvironment() };
  if (!service.apiKey) throw fieldError("apiKey", `${AI_LABELS.apiKey} gerekli`);
  if (service.aiAddress !== current.aiAddress && !apiKey)
    throw fieldError("apiKey", "Adres değiştiği için anahtarı yeniden yazın");
  return { ...service, apiKey: service.apiKey };
}

const ITEM = { kind: "site", id: "site", name: `${AI_TITLE} ayarı`, action: "changed" } as const;

/** History says that the key changed, and nothing of the key. */
export const changeAiService = (actor: Actor, changesTo: (stored: AiService) => object) =>
  change(actor, async ({ writer, record }) => {
    requireOwner(actor);
    const current = await getAiService(writer);
    const { apiKey, ...service } = withTyped(current, changesTo(current));
    const fixed = fromEnvironment();
    await putNote(writer, SERVICE_SETTING, differences(fixed, service));
    if (!fixed.apiKey) await putSecret(writer, "aiKey", service.aiAddress, apiKey);

    const key = secretChange("apiKey", current.apiKey, apiKey);
    const to = { ...differences(current, service), ...key.to };
    if (Object.keys(to).length > 0)
      record({ ...ITEM, from: { ...current, ...key.from }, to, invalidates: [] });
  });

export const removeAiKey = (actor: Actor) =>
  change(actor, async ({ writer, record }) => {
    requireOwner(actor);
    if (await removeSecret(writer, "aiKey"))
      record({ ...ITEM, ...secretChange("apiKey", "stored"), invalidates: [] });
  });
