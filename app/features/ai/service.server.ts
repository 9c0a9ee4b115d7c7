// Which AI service is used: the environment's, or the one that is set under 'Ayarlar'.
import * as z from "zod";
import { loadService, type Service } from "~/features/services/services.server";
import { MAX_ADDRESS_CHARS } from "~/lib/constants";
import { anyText, nameText, webAddress } from "~/lib/input/validation.server";
import { settings } from "~/lib/runtime/settings.server";
import { AI_LABELS, AI_TITLE, DEFAULT_AI, type AiService } from "./service";

export const AI: Service<typeof DEFAULT_AI> = {
  name: "ai",
  title: AI_TITLE,
  keyField: { name: "apiKey", label: AI_LABELS.apiKey },
  storedSchema: z.object({
    aiAddress: z.string().default(DEFAULT_AI.aiAddress),
    aiModel: z.string().default(DEFAULT_AI.aiModel),
  }),
  formSchema: z
    .object({
      aiAddress: webAddress(AI_LABELS.aiAddress)
        .refine((address) => !/[?#]/.test(address), `${AI_LABELS.aiAddress} "?" ya da "#" içeremez`)
        // Services' own pages often show the address of the whole call.
        .transform((address) => address.replace(/(\/chat\/completions)?\/?$/, "")),
      aiModel: nameText(AI_LABELS.aiModel),
      apiKey: anyText(AI_LABELS.apiKey, MAX_ADDRESS_CHARS)
        .trim()
        .regex(/^[!-~]*$/, `${AI_LABELS.apiKey} boşluk ya da Türkçe harf içeremez`),
    })
    .transform(({ apiKey, ...typed }) => ({ key: apiKey, settings: typed })),
  addressOf: ({ aiAddress }) => aiAddress,
  historyOf: ({ aiAddress, aiModel }) => ({ aiAddress, aiModel }),
  fixed() {
    const { OPENAI_API_KEY: key, OPENAI_BASE_URL, OPENAI_MODEL: aiModel } = settings;
    // A key goes only to the address that it was given for, so the environment's key fixes the address too.
    const aiAddress = OPENAI_BASE_URL ?? (key && DEFAULT_AI.aiAddress);
    return { key, settings: { ...(aiAddress && { aiAddress }), ...(aiModel && { aiModel }) } };
  },
};

export async function getAiService(): Promise<AiService> {
  const service = await loadService(AI);
  return { ...service.settings, apiKey: service.key };
}

export const hasAiService = async () => (await getAiService()).apiKey !== undefined;
