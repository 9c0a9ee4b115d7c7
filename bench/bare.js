// The yardstick: node:http sending recorded answers, and doing nothing else. Runs as a child process.
import { once } from "node:events";
import { createServer } from "node:http";

let answers;
const server = createServer((req, res) => {
  const { status, headers, body } = answers[req.method];
  res.writeHead(status, headers);
  res.end(body);
});

await once(server.listen(0, "127.0.0.1"), "listening");

// Node keeps a message that comes earlier until it has a listener.
process.on("message", (recorded) => {
  answers = recorded;
  process.send(`http://127.0.0.1:${server.address().port}`);
});
