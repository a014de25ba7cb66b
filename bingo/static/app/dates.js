// The server's dates, as the reader writes them.

import { locale } from "../shared/language.js";

/** @param {string} stamp Such as "2026-03-14, 19:30". A damaged session has none. */
export function writtenDate(stamp) {
  const [, day, time] = stamp.match(/^(\d{4}-\d\d-\d\d)(?:, (\d\d:\d\d))?$/) ?? [];
  if (!day) return stamp;
  const moment = new Date(`${day}T${time ?? "12:00"}`);
  return moment.toLocaleString(locale, {
    day: "numeric",
    month: "short",
    year: "numeric",
    ...(time && { hour: "numeric", minute: "2-digit" }),
  });
}
