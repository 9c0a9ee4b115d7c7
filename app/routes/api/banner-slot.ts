import { slotEndpoint } from "./slot.server";

export const loader = slotEndpoint("banner");
export const action = loader;
