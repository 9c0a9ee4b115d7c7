import { slotEndpoint } from "./slot.server";

export const loader = slotEndpoint("splash");
export const action = loader;
