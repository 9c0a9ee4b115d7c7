import { parseFormData } from "@mjackson/form-data-parser";
import { ReadableStream } from "node:stream/web";
import { z } from "zod";
import { MAX_BODY_BYTES, MAX_UPLOAD_BODY_BYTES, MB } from "./constants";
import { AppError } from "./errors";

const tooLarge = (maxBytes: number) => new AppError("tooLarge", `İstek ${maxBytes / MB} MB'tan büyük olamaz`);
const unreadableForm = () => new AppError("invalid", "Form okunamadı. Sayfayı yenileyip tekrar deneyin.");

/** Reads at most `maxBytes`. The server's front discards whatever is left. */
async function readUpTo(request: Request, maxBytes: number) {
  const chunks: Uint8Array[] = [];
  let size = 0;
  try {
    for await (const chunk of request.body ?? []) {
      size += chunk.length;
      if (size > maxBytes) return { chunks, isWhole: false };
      chunks.push(chunk);
    }
  } catch {
    throw new AppError("invalid", "İstek yarıda kesildi");
  }
  return { chunks, isWhole: true };
}

async function readSmallBody(request: Request) {
  if (Number(request.headers.get("Content-Length")) > MAX_BODY_BYTES) throw tooLarge(MAX_BODY_BYTES);
  const { chunks, isWhole } = await readUpTo(request, MAX_BODY_BYTES);
  if (!isWhole) throw tooLarge(MAX_BODY_BYTES);
  return chunks;
}

export async function readJson(request: Request): Promise<unknown> {
  const bytes = Buffer.concat(await readSmallBody(request));
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch {
    throw new AppError("invalid", "İstek gövdesi geçerli bir JSON değil");
  }
}

const MAX_FORM_FIELDS = 1000;

async function parseForm(request: Request, chunks: Uint8Array[]) {
  if (chunks.length === 0) return new FormData();
  const body = ReadableStream.from(chunks) as BodyInit;
  const headers = { "Content-Type": request.headers.get("Content-Type") ?? "" };
  const init = { method: "POST", headers, body, duplex: "half" };
  const form = await parseFormData(new Request(request.url, init), {
    maxFiles: 1,
    maxFileSize: Infinity,
  }).catch(() => undefined);
  if (!form || [...form.keys()].length > MAX_FORM_FIELDS) throw unreadableForm();
  return form;
}

export const readForm = async (request: Request) => parseForm(request, await readSmallBody(request));

/**
 * A form with one file. A body over the limit is cut there and closed, so that the fields before the file
 * survive; what is left of the file is still too large for any caller to accept.
 */
export async function readUploadForm(request: Request, maxBytes = MAX_UPLOAD_BODY_BYTES) {
  const boundary = /^multipart\/.*boundary="?([^";]+)/i.exec(request.headers.get("Content-Type") ?? "")?.[1];
  if (!boundary) return readForm(request);

  const { chunks, isWhole } = await readUpTo(request, maxBytes);
  const form = await parseForm(
    request,
    isWhole ? chunks : [...chunks, Buffer.from(`\r\n--${boundary}--\r\n`)],
  );
  const textSize = [...form.values()].reduce(
    (sum, value) => sum + (value instanceof File ? 0 : value.length),
    0,
  );
  if (textSize > MAX_BODY_BYTES) throw tooLarge(MAX_BODY_BYTES);
  return form;
}

const fieldsSchema = z.record(z.string(), z.union([z.string(), z.boolean()]));

/** Fields that one of our forms carries as JSON, in a hidden field of its own. */
export function parseFields(json: string) {
  try {
    return json ? fieldsSchema.parse(JSON.parse(json)) : undefined;
  } catch {
    throw unreadableForm();
  }
}
