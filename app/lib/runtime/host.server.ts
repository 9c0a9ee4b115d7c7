// Lets an operation control the server that it runs in. app/commands/serve.ts fills this in.

export const host = {
  /** While a backup is being restored, first the panel and the API stop taking changes, and then everything waits. */
  closedTo: undefined as "changes" | "everyone" | undefined,
  /** Runs the work with the database closed and nobody served, and then goes on with whatever database is there. */
  whileClosed: (work: () => Promise<void>) => work(),
  /** Lets requests take as long as they keep moving, until the work is done. */
  withoutRequestTimeout: <Result>(work: () => Promise<Result>) => work(),
};
