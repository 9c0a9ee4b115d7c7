import { findSession, type Session } from "~/features/admins/sessions.server";
import { AppError } from "~/lib/http/errors";

/** The session of the token in the Authorization header, if that is a live one. */
export async function findBearer({ headers }: Request) {
  const token = /^Bearer +(\S+)$/i.exec(headers.get("Authorization") ?? "")?.[1];
  return token ? findSession(token, "bearer") : undefined;
}

/** Closes a call to those without a token, and tells it whose token it has. */
export const withToken =
  <Args extends { request: Request }>(handle: (args: Args, actor: Session) => Promise<Response>) =>
  async (args: Args) => {
    const session = await findBearer(args.request);
    if (!session) throw new AppError("unauthorized", "Oturum bilgisi eksik. Lütfen tekrar giriş yapın.");
    return handle(args, session);
  };
