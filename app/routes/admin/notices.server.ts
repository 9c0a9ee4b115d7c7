import { LRUCache } from "lru-cache";
import { redirect, type RouterContextProvider } from "react-router";
import { sessionContext } from "./session.server";

const noticesBySession = new LRUCache<string, string>({ max: 100, ttl: 60_000 });

/** The shell shows it on this session's next screen. */
export const leaveNotice = (session: string, notice: string) => noticesBySession.set(session, notice);

export function takeNotice(session: string) {
  const notice = noticesBySession.get(session);
  noticesBySession.delete(session);
  return notice;
}

/** How a successful action ends. */
export function redirectWithNotice(context: Readonly<RouterContextProvider>, to: string, notice: string) {
  leaveNotice(context.get(sessionContext), notice);
  return redirect(to, 303);
}
