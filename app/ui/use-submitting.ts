import { useNavigation } from "react-router";

/** The form that is being sent, if one is, until the screen after it has arrived. */
export function useSubmitting() {
  const { formData, formMethod } = useNavigation();
  return formMethod === "POST" ? formData : undefined;
}
