import { failure } from "~/lib/api.server";
import { AppError } from "~/lib/errors";
import { MESSAGES } from "~/lib/messages";

export const loader = () => failure(new AppError("notFound", MESSAGES.addressNotFound));
export const action = loader;
