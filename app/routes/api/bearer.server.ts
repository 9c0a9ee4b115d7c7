import { AppError } from "~/lib/errors";
import { isLiveSession } from "~/features/admins/sessions.server";

/** The live token in an Authorization header, if there is one. */
export async function findToken(headers: Headers) {
  const token = /^Bearer +(\S+)$/i.exec(headers.get("Authorization") ?? "")?.[1];
  return token && (await isLiveSession(token, "bearer")) ? token : undefined;
}

export async function requireToken(headers: Headers) {
  const token = await findToken(headers);
  if (!token) throw new AppError("unauthorized", "Oturum bilgisi eksik. Lütfen tekrar giriş yapın.");
  return token;
}
