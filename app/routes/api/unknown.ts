import { failure } from "~/lib/http/api.server";
import { AppError } from "~/lib/http/errors";
import { MESSAGES } from "~/lib/http/messages";

export const loader = () => failure(new AppError("notFound", MESSAGES.addressNotFound));
export const action = loader;
