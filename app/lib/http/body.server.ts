import { parseFormData } from "@mjackson/form-data-parser";
import { ReadableStream } from "node:stream/web";
import pLimit from "p-limit";
import * as z from "zod";
import { sum } from "../sum";
import { KB, MAX_BODY_BYTES, MAX_UPLOAD_BODY_BYTES, MB } from "../constants";
import { AppError } from "./errors";
import { busyWith } from "../runtime/queue.server";
import { admitAnonymous, MAX_ANONYMOUS_BYTES } from "./anonymous.server";

const tooLarge = (maxBytes: number) =>
  new AppError(
    "tooLarge",
    `İstek ${maxBytes < MB ? `${maxBytes / KB} kB'tan` : `${maxBytes / MB} MB'tan`} büyük olamaz`,
  );
export const unreadableForm = () =>
  new AppError("invalid", "Form okunamadı. Sayfayı yenileyip tekrar deneyin.");

/** Anonymous clients get far lower size limits. */
type Sender = "admin" | "anonymous";

/** Reads at most `maxBytes`, and says why if that wasn't all. The server's front discards whatever is left. */
async function readUpTo({ body }: Request, maxBytes: number, sender: Sender) {
  const read: { chunks: Uint8Array[]; cutBy?: AppError } = { chunks: [] };
  if (!body) return read;
  const reader = body.getReader();
  function stop(reason = busyWith("site çok yoğun")) {
    read.cutBy ??= reason;
    reader.cancel().catch(() => {});
  }
  const anonymous = sender === "anonymous" ? admitAnonymous(stop) : undefined;
  let size = 0;
  try {
    for (let chunk; (chunk = (await reader.read()).value);) {
      read.chunks.push(chunk);
      if ((size += chunk.length) > maxBytes) stop(tooLarge(maxBytes));
      else anonymous?.count(chunk);
    }
  } catch {
    throw new AppError("invalid", "İstek yarıda kesildi");
  } finally {
    anonymous?.leave();
  }
  return read;
}

const declaredSize = ({ headers }: Request) => Number(headers.get("Content-Length") ?? NaN);

async function readSmallBody(request: Request, sender: Sender) {
  const maxBytes = sender === "admin" ? MAX_BODY_BYTES : MAX_ANONYMOUS_BYTES;
  if (declaredSize(request) > maxBytes) throw tooLarge(maxBytes);
  const { chunks, cutBy } = await readUpTo(request, maxBytes, sender);
  if (cutBy) throw cutBy;
  return chunks;
}

export async function readJson(request: Request, sender: Sender = "admin"): Promise<unknown> {
  const bytes = Buffer.concat(await readSmallBody(request, sender));
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
  } catch {
    throw new AppError("invalid", "İstek gövdesi geçerli bir JSON değil");
  }
}

const MAX_FORM_FIELDS = 1000;

const boundaryOf = ({ headers }: Request) =>
  /^multipart\/.*boundary="?([^";]+)/i.exec(headers.get("Content-Type") ?? "")?.[1];

/** Counted before parsing, which takes a second for a megabyte of empty fields. */
function hasTooManyFields(chunks: Uint8Array[], separator: string) {
  let count = 0;
  for (const { buffer, byteOffset, length } of chunks) {
    const bytes = Buffer.from(buffer, byteOffset, length);
    for (let at = bytes.indexOf(separator); at >= 0; at = bytes.indexOf(separator, at + 1))
      if (++count > MAX_FORM_FIELDS) return true;
  }
  return false;
}

async function parseForm(request: Request, chunks: Uint8Array[]) {
  if (chunks.length === 0) return new FormData();
  const boundary = boundaryOf(request);
  if (hasTooManyFields(chunks, boundary ? `--${boundary}` : "&")) throw unreadableForm();
  const body = ReadableStream.from(chunks) as BodyInit;
  const headers = { "Content-Type": request.headers.get("Content-Type") ?? "" };
  const init = { method: "POST", headers, body, duplex: "half" };
  return parseFormData(new Request(request.url, init), {
    maxFiles: MAX_FORM_FIELDS,
    maxFileSize: Infinity,
  }).catch(() => Promise.reject(unreadableForm()));
}

export const readForm = async (request: Request, sender: Sender = "admin") =>
  parseForm(request, await readSmallBody(request, sender));

/** Further uploads wait unread, which takes no memory. */
const largeUploads = pLimit(2);

/**
 * A form with files. A body over the limit is cut there and closed, so that the fields before the file
 * survive; what is left of an admin's file is still too large for any caller to accept.
 */
export async function readUploadForm(
  request: Request,
  sender: Sender = "admin",
  maxBytes = MAX_UPLOAD_BODY_BYTES,
) {
  const boundary = boundaryOf(request);
  if (!boundary) return readForm(request, sender);

  async function read(maxBytes: number) {
    const { chunks, cutBy } = await readUpTo(request, maxBytes, sender);
    const end = `\r\n--${boundary}--`;
    const isOpen = cutBy && !Buffer.concat(chunks.slice(-2)).includes(end);
    return parseForm(request, isOpen ? [...chunks, Buffer.from(end)] : chunks);
  }
  if (sender === "anonymous") return read(MAX_ANONYMOUS_BYTES);
  if (declaredSize(request) <= MAX_BODY_BYTES) return read(MAX_BODY_BYTES);

  const form = await largeUploads(read, maxBytes);
  const textSize = sum([...form.values()].map((value) => (value instanceof File ? 0 : value.length)));
  if (textSize > MAX_BODY_BYTES) throw tooLarge(MAX_BODY_BYTES);
  return form;
}

const fieldsSchema = z.record(z.string(), z.union([z.string(), z.boolean(), z.array(z.string())]));

/** Fields that one of our forms carries as JSON, in a hidden field of its own. */
export function parseFields(json: string) {
  try {
    return json ? fieldsSchema.parse(JSON.parse(json)) : undefined;
  } catch {
    throw unreadableForm();
  }
}
