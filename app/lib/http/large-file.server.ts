// form-data-parser holds each file whole in memory, which a backup doesn't fit in.
import Busboy from "@fastify/busboy";
import { Readable } from "node:stream";
import { pipeline } from "node:stream/promises";
import type { ReadableStream } from "node:stream/web";
import { unreadableForm } from "./body.server";
import { AppError, fieldError } from "./errors";

/** Hands the form's one file to `keep` as it arrives, with the size of the whole request. The other fields are dropped. */
export async function receiveFile<Result>(
  { headers, body }: Request,
  keep: (bytes: Readable, size: number) => Promise<Result>,
) {
  const type = headers.get("Content-Type") ?? "";
  const size = Number(headers.get("Content-Length"));
  if (!body || !size || !/^multipart\/form-data;.*boundary=/i.test(type)) throw unreadableForm();
  const cutShort = () => new AppError("invalid", "Dosya yarıda kesildi. Yeniden yükleyin.");
  const parser = new Busboy({ headers: { "content-type": type }, limits: { files: 1, fields: 0 } });
  return new Promise<Result>((resolve, reject) => {
    let file: Readable | undefined;
    parser.on("file", (_field, bytes, name) => {
      if (!name) return void bytes.resume();
      // The error is thrown to the stream's reader instead.
      file = bytes.on("error", () => {});
      keep(file, size).then(resolve, reject);
    });
    pipeline(Readable.fromWeb(body as ReadableStream), parser).then(
      () => file ?? reject(fieldError("file", "Bir dosya seçin")),
      () => (file ? file.destroy(cutShort()) : reject(cutShort())),
    );
  });
}
