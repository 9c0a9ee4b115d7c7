export const LatestDays = (_: { days: unknown }) => null;
