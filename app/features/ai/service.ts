import { SCREENS } from "~/lib/http/screens";

export const AI_TITLE = SCREENS.ai.title;

export const AI_LABELS = { aiAddress: "Servis Adresi", aiModel: "Model", apiKey: "API Anahtarı" };

export const DEFAULT_AI = { aiAddress: "https://api.openai.com/v1", aiModel: "gpt-5.4-mini" };

/** The setting in the environment that overrides each field. */
export const AI_SETTINGS = {
  aiAddress: "OPENAI_BASE_URL",
  aiModel: "OPENAI_MODEL",
  apiKey: "OPENAI_API_KEY",
} as const;

export type AiField = keyof typeof AI_LABELS;

export type AiService = typeof DEFAULT_AI & { apiKey?: string };
