/** Runs costly work one piece at a time, and refuses more once `maxWaiting` pieces are in line. */
export function inTurn(maxWaiting: number, refusal: () => Error) {
  let last: Promise<unknown> = Promise.resolve();
  let waiting = 0;
  return async <T>(work: () => Promise<T>) => {
    if (waiting >= maxWaiting) throw refusal();
    waiting++;
    const result = last.then(work).finally(() => waiting--);
    last = result.then(
      () => {},
      () => {},
    );
    return result;
  };
}
