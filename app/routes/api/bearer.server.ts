import { findSession } from "~/features/admins/sessions.server";
import { AppError } from "~/lib/errors";

/** The session of the token in the Authorization header, if that is a live one. */
export async function findBearer({ headers }: Request) {
  const token = /^Bearer +(\S+)$/i.exec(headers.get("Authorization") ?? "")?.[1];
  return token ? findSession(token, "bearer") : undefined;
}

export async function requireBearer(request: Request) {
  const session = await findBearer(request);
  if (!session) throw new AppError("unauthorized", "Oturum bilgisi eksik. Lütfen tekrar giriş yapın.");
  return session;
}
