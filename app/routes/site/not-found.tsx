import { data } from "react-router";
import { ErrorScreen } from "~/ui/ErrorScreen";

export function loader() {
  throw data(null, 404);
}
export const action = loader;

export function ErrorBoundary() {
  return <ErrorScreen />;
}
