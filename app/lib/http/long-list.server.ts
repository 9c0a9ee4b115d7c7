import { ReadableStream } from "node:stream/web";
import { inTurn } from "../runtime/in-turn.server";

const queue = inTurn(50, "başka listeler hazırlanıyor");

/** The body of an answer that lists every game. It takes megabytes, so only one is put together at a time. */
export const longList = (parts: AsyncIterable<string>) =>
  queue(async () => {
    const chunks: Buffer[] = [];
    for await (const part of parts) chunks.push(Buffer.from(part));
    return ReadableStream.from(chunks) as BodyInit;
  });
