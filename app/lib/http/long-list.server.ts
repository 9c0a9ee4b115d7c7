import { ReadableStream } from "node:stream/web";
import { MB } from "../constants";
import { createQueue } from "../runtime/queue.server";

const queue = createQueue(50, "başka listeler hazırlanıyor");

/** The body of a response that lists every game. It takes megabytes, so only one is built at a time. */
export const longList = (parts: AsyncIterable<string>) =>
  queue(async () => {
    // It grows in place. Joining the parts would hold the list twice.
    const bytes = new ArrayBuffer(0, { maxByteLength: 1024 * MB });
    for await (const part of parts) {
      const end = bytes.byteLength;
      bytes.resize(end + Buffer.byteLength(part));
      Buffer.from(bytes).write(part, end);
    }
    return ReadableStream.from([Buffer.from(bytes)]) as BodyInit;
  });
