// Loaded into the server under test, whose clock the test then sets by message. Time keeps running.
const RealDate = Date;
let offsetMs = process.env.FAKE_NOW ? RealDate.parse(process.env.FAKE_NOW) - RealDate.now() : 0;

globalThis.Date = class extends RealDate {
  constructor(...args) {
    super(...(args.length > 0 ? args : [Date.now()]));
  }

  static now() {
    return RealDate.now() + offsetMs;
  }

  static [Symbol.hasInstance](value) {
    return value instanceof RealDate;
  }
};

process.on("message", ({ now }) => {
  offsetMs = RealDate.parse(now) - RealDate.now();
  process.send("set");
});
process.channel?.unref();
