import type { Period } from "@/lib/period";

export const describePeriod = (period: Period): string =>
  /\d/.test(period) ? period.replace(/\d+/, "$& ") : `1 ${period}`;
